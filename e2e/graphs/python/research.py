import re

from deepagents import create_deep_agent
from langchain.tools import tool

from scripted_model import call, numbers_in, scripted


@tool
def read_page(page: int, kb: int):
    """Returns a page of the given size."""
    return (f"Page {page}." + " The field lies in a high valley." * kb * 32)[: kb * 1000]


@scripted
def reader(request, step):
    source, pages, kb = numbers_in(request)
    if step >= pages:
        return [f"Source {source} is read."]
    return ["", call("read_page", page=step + 1, kb=kb)]


@scripted
def writer(_, step):
    if step:
        return ["The file is written."]
    return ["", call("write_file", file_path="/child.md", content="From the child.")]


@scripted
def root(request, step):
    if re.match(r"research \d+ \d+ \d+", request):
        if step:
            return ["All done."]
        children, pages, kb, *_ = numbers_in(request)
        briefs = [f"Read source {n + 1}: {pages} pages of {kb} kB." for n in range(children)]
        return ["Starting.", *(call("task", subagent_type="reader", description=b) for b in briefs)]
    if not request.startswith("write"):
        return ["Nothing to do."]
    if step == 0:
        return ["Starting.", call("write_file", file_path="/root.md", content="From the root.")]
    if step == 1:
        return ["", call("task", subagent_type="writer", description="Write the file.")]
    return ["All done."]


def subagent(name, model, tools):
    return {"name": name, "description": name, "system_prompt": "", "model": model, "tools": tools}


research = create_deep_agent(
    root, subagents=[subagent("reader", reader, [read_page]), subagent("writer", writer, [])]
)
