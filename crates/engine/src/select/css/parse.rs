//! Reads jQuery's selector syntax, which is looser than CSS: `#1st`, `[colspan=2]`, `:contains(a (b))`.

use cssparser::{serialize_identifier, serialize_string};
use memchr::memmem;
use trowel_model::limits;

use super::element::parse_standard;
use super::state::State;
use super::{Combinator, Complex, Compound, Position, Selector, Stage, Step, Test};
use crate::select::SyntaxError;

type Parsed<T> = Result<T, SyntaxError>;

impl Selector {
    pub fn parse(source: &str) -> Parsed<Self> {
        let mut parser = Parser { source, at: 0, depth: 0 };
        let selector = parser.list()?;
        parser.peek().map_or(Ok(selector), |_| Err(parser.unexpected("the end")))
    }
}

/// A compound that is being read, with its standard part as strict CSS.
#[derive(Default)]
struct Pending {
    compound: Compound,
    css: String,
}

impl Pending {
    fn add_name(&mut self, sign: &str, name: &str) {
        self.css.push_str(sign);
        let _writing_to_a_string = serialize_identifier(name, &mut self.css);
    }
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        self.skip_space();
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("“{text}”"))) }
    }

    fn skip_space(&mut self) {
        self.at = self.source.len() - self.rest().trim_ascii_start().len();
    }

    fn error(&self, at: usize, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.source, at, message)
    }

    fn unexpected(&self, wanted: &str) -> SyntaxError {
        let found = self.peek().map_or("the end".into(), |c| format!("“{c}”"));
        let looks_like_xpath = self.source.trim_start_matches(['(', '.', ' ']).starts_with('/');
        let hint = if looks_like_xpath { " (for XPath, change the selector type)" } else { "" };
        self.error(self.at, format!("expected {wanted} but found {found}{hint}"))
    }

    fn list(&mut self) -> Parsed<Selector> {
        let mut alternatives = vec![self.complex()?];
        while self.eat(",") {
            alternatives.push(self.complex()?);
        }
        Ok(Selector(alternatives))
    }

    fn complex(&mut self) -> Parsed<Complex> {
        let mut stages = Vec::new();
        self.skip_space();
        while stages.is_empty() || !matches!(self.peek(), None | Some(',' | ')')) {
            let signs = [(">", Combinator::Child), ("+", Combinator::Next), ("~", Combinator::Later)];
            let written =
                signs.into_iter().find(|(sign, _)| self.eat(sign)).map(|(_, combinator)| combinator);
            if written.is_none()
                && !stages.is_empty()
                && !self.source[..self.at].ends_with(|c: char| c.is_ascii_whitespace())
            {
                return Err(self.unexpected("a space or a combinator"));
            }
            self.skip_space();
            self.compound(written.unwrap_or(Combinator::Descendant), &mut stages)?;
            self.skip_space();
        }
        Ok(Complex(stages))
    }

    /// Reads what stands between two combinators. Each position in it starts a new stage.
    fn compound(&mut self, combinator: Combinator, stages: &mut Vec<Stage>) -> Parsed<()> {
        let start = self.at;
        let mut pending = Pending::default();
        if !self.eat("*")
            && let Ok(name) = self.name("")
        {
            pending.compound.name = Some((name.to_ascii_lowercase().into(), name.into()));
        }
        let mut combinator = Some(combinator);
        loop {
            let cut = if self.eat("#") {
                pending.add_name("#", &self.name("an id")?);
                continue;
            } else if self.eat(".") {
                let class = self.name("a class name")?;
                pending.add_name(".", &class);
                pending.compound.class_hint = Some(class);
                continue;
            } else if self.eat("[") {
                self.attribute(&mut pending)?;
                continue;
            } else if self.eat(":") {
                let Some(cut) = self.pseudo_class(&mut pending)? else { continue };
                Some(cut)
            } else if self.at == start {
                return Err(self.unexpected("a selector"));
            } else {
                None
            };
            let Pending { mut compound, css } = std::mem::take(&mut pending);
            if !css.is_empty() {
                compound.standard =
                    Some(parse_standard(&css).ok_or_else(|| self.error(start, "this is not valid CSS"))?);
            }
            match (combinator.take(), stages.last_mut()) {
                (Some(combinator), Some(Stage::Walk(steps))) => steps.push(Step { combinator, compound }),
                (Some(combinator), _) => stages.push(Stage::Walk(vec![Step { combinator, compound }])),
                (None, _) if compound.standard.is_none() && compound.tests.is_empty() => {}
                (None, _) => stages.push(Stage::Keep(compound)),
            }
            let Some(cut) = cut else { return Ok(()) };
            stages.push(cut);
        }
    }

    fn name(&mut self, what: &str) -> Parsed<String> {
        let mut name = String::new();
        while let Some(c) =
            self.peek().filter(|&c| c.is_ascii_alphanumeric() || "-_\\".contains(c) || !c.is_ascii())
        {
            name.push(self.character(c));
        }
        if name.is_empty() { Err(self.unexpected(what)) } else { Ok(name) }
    }

    /// Takes `c`, or the escape that it starts.
    fn character(&mut self, c: char) -> char {
        self.at += c.len_utf8();
        let Some(escaped) = self.peek().filter(|_| c == '\\') else { return c };
        let digits = self.rest().bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        let Ok(code) = u32::from_str_radix(&self.rest()[..digits], 16) else {
            self.at += escaped.len_utf8();
            return escaped;
        };
        self.at += digits;
        self.at += usize::from(self.peek().is_some_and(|c| c.is_ascii_whitespace()));
        char::from_u32(code).filter(|&c| c != '\0').unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn quoted(&mut self) -> Parsed<Option<String>> {
        let (start, mut text) = (self.at, String::new());
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.eat(quote)) else { return Ok(None) };
        while !self.eat(quote) {
            let c = self.peek().ok_or_else(|| self.error(start, "this quote is never closed"))?;
            text.push(self.character(c));
        }
        Ok(Some(text))
    }

    fn attribute(&mut self, pending: &mut Pending) -> Parsed<()> {
        self.skip_space();
        let name = self.name("an attribute name")?;
        self.skip_space();
        let operator =
            ["=", "!=", "~=", "|=", "^=", "$=", "*="].into_iter().find(|operator| self.eat(operator));
        let negated = operator == Some("!=");
        pending.add_name(if negated { ":not([" } else { "[" }, &name);
        if let Some(operator) = operator {
            self.skip_space();
            let value = match self.quoted()? {
                Some(value) => value,
                None => self.name("a word or a quoted value")?,
            };
            pending.css.push_str(operator.trim_start_matches('!'));
            let _writing_to_a_string = serialize_string(&value, &mut pending.css);
            self.skip_space();
            pending.css.extend(["i", "I", "s", "S"].into_iter().find(|flag| self.eat(flag)));
        }
        pending.css.push_str(if negated { "])" } else { "]" });
        self.expect("]")
    }

    /// Adds a pseudo-class to `pending`, or returns the stage that it stands for.
    fn pseudo_class(&mut self, pending: &mut Pending) -> Parsed<Option<Stage>> {
        let start = self.at - 1;
        if self.eat(":") {
            return Err(self.error(
                start,
                "pseudo-elements are not in the page; to read text or an attribute, set the type",
            ));
        }
        let name = self.name("a pseudo-class")?.to_ascii_lowercase();
        let pick = |position| Ok(Some(Stage::Pick(position)));
        let test = match (name.as_str(), self.eat("(")) {
            ("first", false) => return pick(Position::At(0)),
            ("last", false) => return pick(Position::At(-1)),
            ("even", false) => return pick(Position::Even),
            ("odd", false) => return pick(Position::Odd),
            ("eq" | "nth", true) => return pick(Position::At(self.index()?)),
            ("lt", true) => return pick(Position::Before(self.index()?)),
            ("gt", true) => return pick(Position::After(self.index()?)),
            ("contains", true) => {
                Test::Contains(Box::new(memmem::Finder::new(&self.text_argument()?).into_owned()))
            }
            ("lang", true) => Test::Lang(self.text_argument()?.trim().to_ascii_lowercase()),
            ("has", true) => Test::Has(self.nested()?),
            ("is" | "where", true) => Test::Is(self.nested()?),
            ("not", true) => match self.nested()? {
                inner if inner.counts_positions() => return Ok(Some(Stage::Exclude(inner))),
                inner => Test::Not(inner),
            },
            ("scope", false) => {
                return Err(self.error(
                    start,
                    "leave “:scope” out: a selector starts at its scope, and can begin with “>”",
                ));
            }
            (name, false) if let Some(state) = State::named(name) => Test::State(state),
            (name, has_argument) => {
                if has_argument {
                    self.text_argument()?;
                }
                let css = &self.source[start..self.at];
                SyntaxError::check_nesting(css, true)
                    .map_err(|_| SyntaxError::too_deep(self.source, start))?;
                parse_standard(css).ok_or_else(|| match name.starts_with("nth-") && has_argument {
                    true => self.error(
                        start,
                        format!("“{css}” is not valid; it takes a formula such as 2, odd or 2n+1"),
                    ),
                    false => self.error(start, format!("unknown pseudo-class “{css}”")),
                })?;
                pending.css.push_str(css);
                return Ok(None);
            }
        };
        pending.compound.tests.push(test);
        Ok(None)
    }

    fn nested(&mut self) -> Parsed<Selector> {
        if self.depth == limits::SELECTOR_DEPTH {
            return Err(SyntaxError::too_deep(self.source, self.at));
        }
        self.depth += 1;
        let quote = ["\"", "'"].into_iter().find(|quote| self.eat(quote));
        let selector = match quote {
            Some(quote) => self.quoted_list(quote)?,
            None => self.list()?,
        };
        self.depth -= 1;
        self.expect(")").map(|()| selector)
    }

    /// jQuery also takes `:not("a")` and `:has('a')`.
    fn quoted_list(&mut self, quote: &str) -> Parsed<Selector> {
        let length =
            self.rest().find(quote).ok_or_else(|| self.error(self.at - 1, "this quote is never closed"))?;
        let mut inner = Parser { source: &self.source[..self.at + length], ..*self };
        let selector = inner.list()?;
        self.at = inner.at;
        self.expect(quote).map(|()| selector)
    }

    fn index(&mut self) -> Parsed<i64> {
        let start = self.at;
        self.text_argument()?.trim().parse().map_err(|_| self.error(start, "expected a whole number"))
    }

    /// Quoted text, or any text whose brackets balance, and the closing bracket.
    fn text_argument(&mut self) -> Parsed<String> {
        let start = self.at;
        if let Ok(Some(text)) = self.quoted()
            && self.eat(")")
        {
            return Ok(text);
        }
        self.at = start;
        let (mut text, mut open) = (String::new(), 0_usize);
        while open > 0 || !self.eat(")") {
            let c = self.peek().ok_or_else(|| self.error(start - 1, "this bracket is never closed"))?;
            open = open + usize::from(c == '(') - usize::from(c == ')');
            text.push(self.character(c));
        }
        Ok(text)
    }
}
