import pytest
from typer.testing import CliRunner

from scholarfolio.cli.app import app


@pytest.fixture
def export(tmp_path):
    """Gives the file, and all that the command printed."""

    def run(what, name, *flags):
        file = tmp_path / name
        result = CliRunner().invoke(
            app, ["export", what, str(file), *flags], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return file, result.output

    return run
