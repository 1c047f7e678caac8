"""The same rule trees through selectolax and parsel, written as one would for speed.

Usage: peers.py selectolax|parsel RULES PAGE ENCODING BASE ROUNDS
Prints the seconds for all rounds, then the data.
"""

import json
import sys
import time
from pathlib import Path
from urllib.parse import quote, urljoin


class Selectolax:
    def __init__(self):
        from selectolax.lexbor import LexborHTMLParser

        self.parser = LexborHTMLParser

    def parse(self, data, encoding):
        return self.parser(data if encoding == "utf-8" else data.decode(encoding, "replace")).root

    def compile(self, selector):
        return selector

    def all(self, node, selector):
        # lexbor also tests the scope itself.
        found = node.css(selector)
        return found[1:] if found and found[0].mem_id == node.mem_id else found

    def first(self, node, selector):
        found = node.css_first(selector)
        if found is not None and found.mem_id == node.mem_id:
            return next(iter(self.all(node, selector)), None)
        return found

    def text(self, node):
        return node.text()

    def attribute(self, node, name):
        return (node.attrs[name] or "") if name in node.attrs else None


class Parsel:
    def __init__(self):
        import parsel
        from parsel.csstranslator import HTMLTranslator

        self.selector = parsel.Selector
        self.translator = HTMLTranslator()

    def parse(self, data, encoding):
        if encoding == "utf-8":
            return self.selector(body=data, type="html")
        return self.selector(text=data.decode(encoding, "replace"), type="html")

    def compile(self, selector):
        return self.translator.css_to_xpath(selector, prefix="descendant::")

    def all(self, node, selector):
        return node.xpath(selector)

    def first(self, node, selector):
        return next(iter(node.xpath(selector)), None)

    def text(self, node):
        return node.root.text_content()

    def attribute(self, node, name):
        return node.root.get(name)


def extract(peer, root, actions, base):
    def value(action, scope):
        selector, kind, children = action["compiled"], action["data_type"], action.get("child", [])
        if kind == "array":
            return [item(children, node) for node in peer.all(scope, selector)]
        node = peer.first(scope, selector) if selector else scope
        if node is None:
            return None
        if kind == "text":
            return peer.text(node).strip()
        written = peer.attribute(node, action.get("data_attribute") or ("src" if kind == "img" else "href"))
        if kind != "url" or written is None:
            return written
        return quote(urljoin(base, written.strip()), safe="%/:?#[]@!$&'()*+,;=~")

    def item(children, node):
        if not children:
            return peer.text(node).strip()
        if "data_key" not in children[0]:
            return value(children[0], node)
        return {child["data_key"]: value(child, node) for child in children}

    base_element = peer.first(root, peer.compile("head base[href]"))
    if base_element is not None:
        base = urljoin(base, peer.attribute(base_element, "href"))
    return item(actions, root)


def compile_all(peer, actions):
    for action in actions:
        action["compiled"] = peer.compile(action["selector"]) if action.get("selector") else None
        compile_all(peer, action.get("child", []))


def main(name, rules, page, encoding, base, rounds):
    peer = {"selectolax": Selectolax, "parsel": Parsel}[name]()
    actions = json.loads(Path(rules).read_bytes())["actions"]
    compile_all(peer, actions)
    codec = {"Shift_JIS": "cp932", "GBK": "gb18030"}.get(encoding, encoding.lower())

    def once():
        return json.dumps(extract(peer, peer.parse(Path(page).read_bytes(), codec), actions, base))

    data = once()
    start = time.perf_counter()
    for _ in range(int(rounds)):
        once()
    print(time.perf_counter() - start)
    print(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
