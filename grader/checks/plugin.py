"""The name by which the pytest.ini of existing workspaces loads the plugin."""

pytest_plugins = ["grader.plugin"]
