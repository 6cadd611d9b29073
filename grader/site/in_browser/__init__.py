"""The part of the kit that runs only in a browser, under Pyodide."""
