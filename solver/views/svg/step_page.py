"""A picture as one self-contained web page that steps through its answers."""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template

from solver.views.svg import svg
from solver.views.svg.figures import Picture
from solver.views.svg.svg import escaped

_CONTROLS = """<nav hidden aria-label="Steps">
<button name="first">Overview</button><button name="back">← Back</button>
<button name="next">Next →</button><button name="last">End</button>
<input type="range" min="0" max="{count}" value="0" aria-label="Step">
<span class="keys">Keys: ← → Home End</span><output>Overview</output>
</nav>"""


def page(picture: Picture) -> str:
    about = f"<p>{escaped(picture.about)}</p>" if picture.about else ""
    body = [f"<header><h1>{escaped(picture.title)}</h1>{about}</header>"] if picture.title or about else []
    parts: dict[str, int] = {}
    figures = []
    for figure in picture.figures:
        steps = [
            {"caption": caption, "parts": [parts.setdefault(part, len(parts)) for part in svg.inline(drawing) if part]}
            for caption, drawing in (figure.steps() if figure.steps else ())
        ]
        body.append("<section data-steps>" if steps else "<section>")
        if figure.heading:
            body.append(f"<h2>{escaped(figure.heading)}</h2>")
        if steps:
            figures.append(steps)
            body.append(_CONTROLS.format(count=len(steps)))
        body.append(f'<div class="view">{"".join(svg.inline(figure.drawing))}</div></section>')
    body.append(f"<footer>{''.join(svg.inline(picture.legend()))}</footer>")
    folder = Path(__file__).parent
    script = (folder / "step_page.js").read_text("utf-8")
    return Template((folder / "step_page.html").read_text("utf-8")).substitute(
        title=escaped(picture.title or "A puzzle"),
        font=svg.FONT,
        body="\n".join(body),
        # With no `<` in it, the data cannot end its own element.
        steps=json.dumps({"parts": list(parts), "figures": figures}, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        digest=b64encode(sha256(script.encode()).digest()).decode(),
    )
