"""Real Firefox and WebKit, as Debian packages them. Playwright drives only its own patched builds of the two.

`drivers` starts each and speaks its WebDriver protocol, and `mouse` plays the practice table through either.
"""
