"""Checks that each link in the Markdown pages leads to a file, and to a heading in it."""

import re
import sys
from pathlib import Path


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


root = Path(__file__).parents[2]
links = [
    (page, link)
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]
    for link in re.findall(r"\]\(([^):]+)\)", re.sub(r"`[^`]*`", "", prose(page)))
]
assert links
broken = []
for page, link in links:
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    if not target.exists() or anchor and anchor not in anchors(target):
        broken.append(f"{page.name}: {link} leads nowhere")
sys.exit("\n".join(broken) or None)
