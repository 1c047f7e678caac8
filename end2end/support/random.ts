/** Seeded pages and selectors, for comparing Trowel with the browser. */
export class Random {
  private elements = 0;

  constructor(private state: number) {}

  below(bound: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * bound);
  }

  /** One of the words between bars, or of the things in a list. */
  pick(choices: string | (() => string)[]) {
    const choice = typeof choices === "string" ? choices.split("|") : choices;
    const chosen = choice[this.below(choice.length)] ?? "";
    return typeof chosen === "string" ? chosen : chosen();
  }

  private some(most: number, make: () => string, separator = "") {
    return Array.from({ length: this.below(most) + 1 }, make).join(separator);
  }

  /** Every element has its own `n`. */
  page(depth: number) {
    return `${this.pick("<!DOCTYPE html>|<!DOCTYPE html>|<!DOCTYPE html>|")}<html n=h><head n=e></head><body n=b>${this.content(depth)}${this.content(depth)}`;
  }

  private open(tag: string, attributes = "") {
    const usual = this.pick('|| class=a| class=b| class="a b"| id=i#| title=x-y| title="x z"| title=""| lang=en-GB| title=2');
    // Ids are unique: jQuery looks an element up again by its id, and can land on another that has it.
    return `<${tag} n=#${usual}${attributes}>`.replaceAll("#", String(this.elements++));
  }

  private content(depth: number): string {
    const nested = (tag: string, attributes = "") => `${this.open(tag, attributes)}${depth ? this.content(depth - 1) : ""}</${tag}>`;
    const option = () => `${this.open("option", this.pick("|| selected| disabled"))}x`;
    const control = [
      () => this.open("input", this.pick("| type=text| type=submit") + this.pick("|| disabled")),
      () => this.open("input", this.pick(" type=radio name=r| type=checkbox") + this.pick("| checked")),
      () => `${this.open("select", this.pick("|| multiple"))}${this.some(3, option)}</select>`,
      () => `${this.open("button", this.pick("| type=reset| disabled"))}y</button>`,
      () => nested("fieldset", this.pick("| disabled")),
    ];
    const element = () => nested(this.pick("div|div|span|span|section|h2|ul"));
    return this.some(5, () => this.pick([element, element, element, () => this.pick("x|y z| 1 |2.5|<!--c-->"), () => this.pick(control)]));
  }

  css(depth = 2, positions = true): string {
    const step = () => this.pick(" | | > | + | ~ ") + this.compound(depth, positions);
    // After a leading + or ~, jQuery loses what is filtered once more after a position.
    const outside = () => this.pick("+ |~ ") + this.compound(depth, false) + this.pick("|| > *| span");
    return this.pick([
      () => this.compound(depth, positions),
      () => this.compound(depth, positions) + this.some(2, step),
      () => `> ${this.compound(depth, positions)}${this.pick([() => "", step])}`,
      () => outside() + (positions ? this.pick("||:first|:last|:odd") : ""),
      () => `${this.compound(depth, positions)}, ${this.compound(depth, positions)}${step()}`,
    ]);
  }

  private compound(depth: number, positions: boolean): string {
    const plain = () => this.pick(".a|.b|#i5|[id]|[title]|[title=x-y]|[title^=x]|[title$='z']|[title~=x]|[title*='-']|[title!=x-y]|[title=2]");
    const structure = () => this.pick(":first-child|:last-child|:only-child|:nth-child(2n+1)|:nth-last-child(2)|:nth-of-type(3)|:last-of-type|:empty");
    const extension = () => this.pick(":contains(x)|:contains('y z')|:parent|:header|:input|:text|:radio|:submit|:button|:checked|:selected|:disabled|:enabled|:lang(en)");
    const position = () => this.pick(":first|:last|:eq(1)|:eq(-2)|:lt(3)|:gt(0)|:gt(-3)|:even|:odd|:not(:first)|:not(.a:last)");
    const inner = () => this.pick([
      () => `:has(${this.css(depth - 1, positions)})`,
      () => `:not(${this.compound(depth - 1, false)}${this.pick("|| > *| span")})`,
    ]);
    const parts = [plain, plain, structure, extension, ...(positions ? [position, position] : []), ...(depth ? [inner] : [])];
    return this.pick([() => this.pick("*|div|span|DIV"), () => this.pick("||div|span") + this.some(2, () => this.pick(parts))]);
  }

  xpath(): string {
    return this.pick([() => this.nodes(2), () => this.nodes(2), () => this.scalar(2)]);
  }

  private nodes(depth: number): string {
    const axis = () => this.pick("|||descendant::|descendant-or-self::|parent::|ancestor::|ancestor-or-self::|self::|following::|preceding::|following-sibling::|preceding-sibling::");
    const position = () => this.pick("1|2|last()|last() - 1|position() < 3|position() mod 2 = 0|position() > 1 and position() <= 3");
    const predicate = () => `[${this.pick(depth ? [position, () => this.nodes(depth - 1), () => this.scalar(depth - 1)] : [position])}]`;
    const step = () => axis() + this.pick("*|*|div|span|text()|comment()") + this.pick([() => "", () => this.some(2, predicate)]);
    const path = () => this.pick("||.//|.//|../|//|/html/body/") + this.some(2, step, this.pick("/|/|//"));
    // XPath leaves the order among one element's attributes open.
    const orAttribute = () => path() + this.pick("|||/@title");
    return this.pick([orAttribute, orAttribute, orAttribute, () => `(${path()})${predicate()}`, () => `${orAttribute()} | ${orAttribute()}`]);
  }

  private scalar(depth: number): string {
    const nodes = () => this.nodes(Math.max(depth - 1, 0));
    const text = () => this.pick([nodes, () => this.pick(".|@title|'x'|''|'y z'")]);
    const operand = () => this.pick([text, () => this.pick("1|2.5|true()|count(@*)"), () => `count(${nodes()})`]);
    return this.pick([
      () => `${operand()} ${this.pick("=|!=|<|>=|and|or")} ${operand()}`,
      () => `${this.pick("count|boolean|not|name|local-name")}(${nodes()})`,
      () => `${this.pick("string|normalize-space|string-length|number|round|floor")}(${text()})`,
      () => `${this.pick("contains|starts-with|concat|substring-before|substring-after")}(${text()}, ${text()})`,
      () => `substring(${text()}, ${this.pick("2|1.5, 2|0, 3")})`,
      () => `translate(${text()}, 'xy ', 'ab')`,
    ]);
  }
}
