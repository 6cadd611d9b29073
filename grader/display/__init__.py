"""How text reaches a person: a terminal that may be narrow or plain, and the templates of HTML.

It knows nothing of checks or marks. Every package above it may use it.
"""
