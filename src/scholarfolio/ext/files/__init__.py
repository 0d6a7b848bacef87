"""Every way in which a site names a file, each led through the gate in ``outputs/gate.py``."""
