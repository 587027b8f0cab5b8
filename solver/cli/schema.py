"""`puzzle schema`."""

import json

import click


@click.command("schema")
def command() -> None:
    """Print a JSON Schema of puzzle files, for an editor's completion and checking."""
    from solver.language.schema import json_schema

    print(json.dumps(json_schema(), indent=2))
