// The benchmark's rule trees through cheerio. It takes the arguments of bench/peers.py, without the first.
import { readFileSync } from "node:fs";

import { load } from "cheerio";
import { decodeBuffer } from "encoding-sniffer";

/** @typedef {{selector?: string, data_key?: string, data_type: string, data_attribute?: string, child?: Action[]}} Action */
/** @typedef {ReturnType<import("cheerio").CheerioAPI>} Nodes */

const [rules = "", page = "", encoding = "", address = "", rounds = ""] = process.argv.slice(2);
/** @type {unknown} */
const file = JSON.parse(readFileSync(rules, "utf8"));
const { actions } = /** @type {{actions: Action[]}} */ (file);

function once() {
  const $ = load(decodeBuffer(readFileSync(page), { userEncoding: encoding }), { scriptingEnabled: false });
  const base = new URL($("head base[href]").attr("href") ?? "", address);

  /** @type {(action: Action, scope: Nodes) => unknown} */
  const value = ({ selector, data_type, data_attribute, child = [] }, scope) => {
    const found = selector ? scope.find(selector) : scope;
    if (data_type === "array") return found.toArray().map((node) => item(child, $(node)));
    if (!found.length) return null;
    if (data_type === "text") return found.first().text().trim();
    const written = found.attr(data_attribute ?? (data_type === "img" ? "src" : "href")) ?? null;
    return data_type === "url" && written !== null ? new URL(written, base).href : written;
  };

  /** @type {(children: Action[], node: Nodes) => unknown} */
  const item = (children, node) => {
    const [first] = children;
    if (!first) return node.text().trim();
    if (!first.data_key) return value(first, node);
    return Object.fromEntries(children.map((child) => [child.data_key, value(child, node)]));
  };
  return JSON.stringify(item(actions, $.root()));
}

// Three rounds first, for the compiler to warm up.
const [data] = [once(), once(), once()];
const start = performance.now();
for (let round = 0; round < Number(rounds); round++) once();
console.log((performance.now() - start) / 1000);
console.log(data);
