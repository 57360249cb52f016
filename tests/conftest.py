"""The command line follows the locale, and the tests expect English on anybody's machine."""

import os

os.environ["LANGUAGE"] = "en"
