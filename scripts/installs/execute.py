"""Run one notebook, and print a JSON list of its errors and warnings.

This runs in the environment under trial, so it imports nothing of the project's.
"""

import json
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

if __name__ == "__main__":
    path = Path(sys.argv[1])
    notebook = nbformat.read(path, 4)
    NotebookClient(
        notebook, timeout=600, allow_errors=True, resources={"metadata": {"path": path.parent}}
    ).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    errors = [f"{o.ename}: {o.evalue}" for o in outputs if o.output_type == "error"]
    print(json.dumps(errors + [o.text for o in outputs if o.get("name") == "stderr"]))
