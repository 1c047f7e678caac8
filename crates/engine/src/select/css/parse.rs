//! Reads jQuery's selector syntax, which is looser than CSS: `#1st`, `[colspan=2]`, `:contains(a (b))`.

use cssparser::{serialize_identifier, serialize_string};
use memchr::memmem;
use trowel_model::limits;

use super::element::parse_standard;
use super::state::State;
use super::{Combinator, Complex, Compound, Position, Selector, Stage, Step, Test};
use crate::select::SyntaxError;
use crate::select::cursor::{Cursor, Parsed};

impl Selector {
    pub fn parse(source: &str) -> Parsed<Self> {
        if source.trim_start_matches(['(', '.', ' ']).starts_with('/') {
            return Err(SyntaxError::new(source, 0, "this is XPath and not CSS; change the selector type"));
        }
        let mut parser = Parser { text: Cursor::new(source), depth: 0 };
        let selector = parser.list()?;
        parser.text.expect_end().map(|()| selector)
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
    text: Cursor<'a>,
    depth: usize,
}

impl Parser<'_> {
    fn list(&mut self) -> Parsed<Selector> {
        let mut alternatives = vec![self.complex()?];
        while self.text.eat(",") {
            alternatives.push(self.complex()?);
        }
        Ok(Selector(alternatives))
    }

    fn complex(&mut self) -> Parsed<Complex> {
        let mut stages = Vec::new();
        self.text.skip_space();
        while stages.is_empty() || !matches!(self.text.peek(), None | Some(',' | ')')) {
            let signs = [(">", Combinator::Child), ("+", Combinator::Next), ("~", Combinator::Later)];
            let written =
                signs.into_iter().find(|(sign, _)| self.text.eat(sign)).map(|(_, combinator)| combinator);
            if written.is_none()
                && !stages.is_empty()
                && !self.text.source[..self.text.at].ends_with(|c: char| c.is_ascii_whitespace())
            {
                return Err(self.text.unexpected("a space or a combinator"));
            }
            self.text.skip_space();
            self.compound(written.unwrap_or(Combinator::Descendant), &mut stages)?;
            self.text.skip_space();
        }
        Ok(Complex(stages))
    }

    /// Reads what stands between two combinators. Each position in it starts a new stage.
    fn compound(&mut self, combinator: Combinator, stages: &mut Vec<Stage>) -> Parsed<()> {
        let start = self.text.at;
        let mut pending = Pending::default();
        if !self.text.eat("*")
            && let Ok(name) = self.name("")
        {
            pending.compound.name = Some((name.to_ascii_lowercase().into(), name.into()));
        }
        let mut combinator = Some(combinator);
        loop {
            let cut = if self.text.eat("#") {
                pending.add_name("#", &self.name("an id")?);
                continue;
            } else if self.text.eat(".") {
                let class = self.name("a class name")?;
                pending.add_name(".", &class);
                pending.compound.class_hint = Some(class);
                continue;
            } else if self.text.eat("[") {
                self.attribute(&mut pending)?;
                continue;
            } else if self.text.eat(":") {
                let Some(cut) = self.pseudo_class(&mut pending)? else { continue };
                Some(cut)
            } else if self.text.at == start {
                return Err(self.text.unexpected("a selector"));
            } else {
                None
            };
            let Pending { mut compound, css } = std::mem::take(&mut pending);
            if !css.is_empty() {
                compound.standard = Some(
                    parse_standard(&css).ok_or_else(|| self.text.error(start, "this is not valid CSS"))?,
                );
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
            self.text.peek().filter(|&c| c.is_ascii_alphanumeric() || "-_\\".contains(c) || !c.is_ascii())
        {
            name.push(self.character(c));
        }
        if name.is_empty() { Err(self.text.unexpected(what)) } else { Ok(name) }
    }

    /// Takes `c`, or the escape that it starts.
    fn character(&mut self, c: char) -> char {
        self.text.at += c.len_utf8();
        let Some(escaped) = self.text.peek().filter(|_| c == '\\') else { return c };
        let digits = self.text.rest().bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        let Ok(code) = u32::from_str_radix(&self.text.rest()[..digits], 16) else {
            self.text.at += escaped.len_utf8();
            return escaped;
        };
        self.text.at += digits;
        self.text.at += usize::from(self.text.peek().is_some_and(|c| c.is_ascii_whitespace()));
        char::from_u32(code).filter(|&c| c != '\0').unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn quoted(&mut self) -> Parsed<Option<String>> {
        let (start, mut text) = (self.text.at, String::new());
        let Some(quote) = ["\"", "'"].into_iter().find(|quote| self.text.eat(quote)) else { return Ok(None) };
        while !self.text.eat(quote) {
            let c = self.text.peek().ok_or_else(|| self.text.unclosed_quote(start))?;
            text.push(self.character(c));
        }
        Ok(Some(text))
    }

    fn attribute(&mut self, pending: &mut Pending) -> Parsed<()> {
        self.text.skip_space();
        let name = self.name("an attribute name")?;
        self.text.skip_space();
        let operator =
            ["=", "!=", "~=", "|=", "^=", "$=", "*="].into_iter().find(|operator| self.text.eat(operator));
        let negated = operator == Some("!=");
        pending.add_name(if negated { ":not([" } else { "[" }, &name);
        if let Some(operator) = operator {
            self.text.skip_space();
            let value = match self.quoted()? {
                Some(value) => value,
                None => self.name("a word or a quoted value")?,
            };
            pending.css.push_str(operator.trim_start_matches('!'));
            let _writing_to_a_string = serialize_string(&value, &mut pending.css);
            self.text.skip_space();
            pending.css.extend(["i", "I", "s", "S"].into_iter().find(|flag| self.text.eat(flag)));
        }
        pending.css.push_str(if negated { "])" } else { "]" });
        self.text.expect("]")
    }

    /// Adds a pseudo-class to `pending`, or returns the stage that it stands for.
    fn pseudo_class(&mut self, pending: &mut Pending) -> Parsed<Option<Stage>> {
        let start = self.text.at - 1;
        if self.text.eat(":") {
            return Err(self.text.error(
                start,
                "pseudo-elements are not in the page; to read text or an attribute, set the type",
            ));
        }
        let name = self.name("a pseudo-class")?.to_ascii_lowercase();
        let pick = |position| Ok(Some(Stage::Pick(position)));
        let test = match (name.as_str(), self.text.eat("(")) {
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
                return Err(self.text.error(
                    start,
                    "leave “:scope” out: a selector starts at its scope, and can begin with “>”",
                ));
            }
            (name, false) if let Some(state) = State::named(name) => Test::State(state),
            (name, has_argument) => {
                if has_argument {
                    self.text_argument()?;
                }
                let css = &self.text.source[start..self.text.at];
                SyntaxError::check_nesting(css, true)
                    .map_err(|_| SyntaxError::too_deep(self.text.source, start))?;
                parse_standard(css).ok_or_else(|| match name.starts_with("nth-") && has_argument {
                    true => self.text.error(
                        start,
                        format!("“{css}” is not valid; it takes a formula such as 2, odd or 2n+1"),
                    ),
                    false => self.text.error(start, format!("unknown pseudo-class “{css}”")),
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
            return Err(SyntaxError::too_deep(self.text.source, self.text.at));
        }
        self.depth += 1;
        let quote = ["\"", "'"].into_iter().find(|quote| self.text.eat(quote));
        let selector = match quote {
            Some(quote) => self.quoted_list(quote)?,
            None => self.list()?,
        };
        self.depth -= 1;
        self.text.expect(")").map(|()| selector)
    }

    /// jQuery also takes `:not("a")` and `:has('a')`.
    fn quoted_list(&mut self, quote: &str) -> Parsed<Selector> {
        let length =
            self.text.rest().find(quote).ok_or_else(|| self.text.unclosed_quote(self.text.at - 1))?;
        let mut inner = Parser {
            text: Cursor { source: &self.text.source[..self.text.at + length], ..self.text },
            ..*self
        };
        let selector = inner.list()?;
        self.text.at = inner.text.at;
        self.text.expect(quote).map(|()| selector)
    }

    fn index(&mut self) -> Parsed<i64> {
        let start = self.text.at;
        self.text_argument()?.trim().parse().map_err(|_| self.text.error(start, "expected a whole number"))
    }

    /// Quoted text, or any text whose brackets balance, and the closing bracket.
    fn text_argument(&mut self) -> Parsed<String> {
        let start = self.text.at;
        if let Ok(Some(text)) = self.quoted()
            && self.text.eat(")")
        {
            return Ok(text);
        }
        self.text.at = start;
        let (mut text, mut open) = (String::new(), 0_usize);
        while open > 0 || !self.text.eat(")") {
            let c =
                self.text.peek().ok_or_else(|| self.text.error(start - 1, "this bracket is never closed"))?;
            open = open + usize::from(c == '(') - usize::from(c == ')');
            text.push(self.character(c));
        }
        Ok(text)
    }
}
