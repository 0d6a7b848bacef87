"""The directive {pagebreak}, which starts a page in documents and is nothing on the web."""

from docutils import nodes

from scholarfolio.ext.core.nodes import PageBreakNode
from scholarfolio.ext.features.own_options import OwnOptionsDirective
from scholarfolio.ext.markdown.audience.readings import is_shown


class PageBreakDirective(OwnOptionsDirective):
    def run(self) -> list[nodes.Node]:
        argument, options = self.read(())
        if argument or any(line.strip() for line in self.content):
            message = "{pagebreak} holds no text; close it on the next line, and put the text after"
            options.complain(options.location, message)
        if is_shown(self.edition, on_web=False, in_print=True):
            return self.finish(PageBreakNode(), options)
        return self.finish(nodes.comment(), options) if options.problems else []
