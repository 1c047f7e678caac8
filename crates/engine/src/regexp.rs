//! Regular expressions as JavaScript writes them, run by fancy-regex under a step limit.

use std::sync::OnceLock;

use fancy_regex::{Captures, Regex, RegexBuilder};
use trowel_model::limits;

use crate::budget::{Budget, Overrun};
use crate::select::SyntaxError;

/// A search takes a step at each position that it starts from, so longer texts get a higher limit.
const LONG_TEXT: usize = 100_000;

pub struct Regexp {
    regex: Regex,
    for_long_text: OnceLock<Option<Regex>>,
}

fn build(pattern: &str, steps: usize) -> Result<Regex, Box<fancy_regex::Error>> {
    Ok(RegexBuilder::new(pattern).backtrack_limit(steps).seek(true).build()?)
}

impl Regexp {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        SyntaxError::check_length(source)?;
        let Translation { pattern, origins, .. } = Translation::of(source);
        let regex = build(&pattern, limits::REGEXP_STEPS).map_err(|error| match *error {
            fancy_regex::Error::ParseError(at, cause) => SyntaxError::new(
                source,
                origins.get(at).copied().unwrap_or(source.len()),
                cause.to_string().to_lowercase(),
            ),
            other => SyntaxError::new(source, 0, innermost_cause(&other)),
        })?;
        Ok(Self { regex, for_long_text: OnceLock::new() })
    }

    fn matches<'t>(&self, text: &'t str) -> impl Iterator<Item = Result<Captures<'t, str>, Overrun>> {
        let roomy = || {
            self.for_long_text
                .get_or_init(|| build(self.regex.as_str(), 25 * limits::REGEXP_STEPS).ok())
                .as_ref()
        };
        let regex = (text.len() > LONG_TEXT).then(roomy).flatten().unwrap_or(&self.regex);
        regex.captures_iter(text).map(|found| found.map_err(|_| Overrun::RegexpSteps))
    }

    /// For each match, the first group, or the whole match if the expression has no group.
    pub fn values<'t>(&self, text: &'t str) -> impl Iterator<Item = Result<Option<&'t str>, Overrun>> {
        let group = usize::from(self.regex.captures_len() > 1);
        self.matches(text).map(move |found| Ok(found?.get(group).map(|group| group.as_str())))
    }

    /// Replaces every match. `with` can hold `$1`, `$<name>`, `$&` and `$$`.
    pub fn replace_all(&self, text: &str, with: &str, mut room: Budget) -> Result<String, Overrun> {
        let (mut result, mut from) = (String::new(), 0);
        for found in self.matches(text) {
            let found = found?;
            let Some(whole) = found.get(0) else { continue };
            result.push_str(&text[from..whole.start()]);
            let mut rest = with;
            while !rest.is_empty() {
                let piece;
                (piece, rest) = replacement_piece(rest, &found);
                room.spend(piece.len())?;
                result.push_str(piece);
            }
            from = whole.end();
        }
        Ok(result + &text[from..])
    }
}

fn innermost_cause(error: &fancy_regex::Error) -> String {
    let fancy_regex::Error::CompileError(cause) = error else { return error.to_string() };
    match &**cause {
        fancy_regex::CompileError::InnerError(inner) if inner.size_limit().is_some() => {
            "it repeats too much to compile".into()
        }
        fancy_regex::CompileError::InnerError(inner) if let Some(syntax) = inner.syntax_error() => {
            syntax.to_string().rsplit("error: ").next().unwrap_or_default().into()
        }
        other => other.to_string(),
    }
}

/// What the start of a replacement stands for, and the rest of it.
fn replacement_piece<'a>(with: &'a str, found: &Captures<'a, str>) -> (&'a str, &'a str) {
    let Some(after) = with.strip_prefix('$') else {
        return with.split_at(with.find('$').unwrap_or(with.len()));
    };
    let group = |index| found.get(index).map_or("", |group| group.as_str());
    let numbered = [2, 1].into_iter().find_map(|digits| {
        let (number, rest) = after.split_at_checked(digits).filter(|(number, _)| !number.starts_with('+'))?;
        number.parse().ok().filter(|index| (1..found.len()).contains(index)).map(|index| (group(index), rest))
    });
    let named = || {
        let (name, rest) = after.strip_prefix('<')?.split_once('>')?;
        Some((found.name(name).map_or("", |group| group.as_str()), rest))
    };
    let whole = || after.strip_prefix('&').map(|rest| (group(0), rest));
    numbered.or_else(named).or_else(whole).unwrap_or(("$", after.strip_prefix('$').unwrap_or(after)))
}

const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}";

/// A pattern rewritten where the two syntaxes differ.
struct Translation<'a> {
    rest: &'a str,
    in_class: bool,
    pattern: String,
    /// For each byte of `pattern`, where in the source it came from.
    origins: Vec<usize>,
}

impl<'a> Translation<'a> {
    fn of(source: &'a str) -> Self {
        let mut this = Self { rest: source, in_class: false, pattern: String::new(), origins: Vec::new() };
        let mut after_set = false;
        while let Some(c) = this.rest.chars().next() {
            let origin = source.len() - this.rest.len();
            let is_set = starts_with_set(this.rest);
            this.rest = &this.rest[c.len_utf8()..];
            let piece = match c {
                '\\' => this.escape(),
                '-' if this.in_class
                    && (after_set || starts_with_set(this.rest) || this.pattern.ends_with('-')) =>
                {
                    literal(c)
                }
                c => this.plain(c),
            };
            after_set = is_set;
            this.pattern.push_str(&piece);
            this.origins.resize(this.pattern.len(), origin);
        }
        this
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    /// Takes the text up to and with `end`, if `fits` accepts what lies before it.
    fn eat_through(&mut self, end: char, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (inner, rest) = self.rest.split_once(end).filter(|(inner, _)| fits(inner))?;
        self.rest = rest;
        Some(inner)
    }

    fn plain(&mut self, c: char) -> String {
        let is_count = |inner: &str| {
            inner.starts_with(|c: char| c.is_ascii_digit())
                && inner.replacen(',', "", 1).bytes().all(|b| b.is_ascii_digit())
        };
        match (c, self.in_class) {
            ('[', false) if self.eat("^]") => r"[\x{0}-\x{10ffff}]".into(),
            ('[', false) if self.eat("]") => "(?!)".into(),
            ('[', false) | (']', true) => {
                self.in_class = !self.in_class;
                c.into()
            }
            ('.', false) => r"[^\n\r\x{2028}\x{2029}]".into(),
            ('{', false) if let Some(count) = self.eat_through('}', is_count) => format!("{{{count}}}"),
            ('{' | '}' | ']', false) | ('[' | '&' | '~', true) => literal(c),
            _ => c.into(),
        }
    }

    fn escape(&mut self) -> String {
        let Some(c) = self.rest.chars().next() else { return "\\".into() };
        self.rest = &self.rest[c.len_utf8()..];
        let set = |members: &str| format!("[{}{members}]", if c.is_ascii_uppercase() { "^" } else { "" });
        match c {
            'd' | 'D' => set("0-9"),
            'w' | 'W' => set(WORD),
            's' | 'S' => set(SPACE),
            'b' if self.in_class => literal('\u{8}'),
            'b' => format!("(?:(?<=[{WORD}])(?![{WORD}])|(?<![{WORD}])(?=[{WORD}]))"),
            'B' if !self.in_class => format!("(?:(?<=[{WORD}])(?=[{WORD}])|(?<![{WORD}])(?![{WORD}]))"),
            'n' | 'r' | 't' | 'f' | '1'..='9' => format!("\\{c}"),
            'v' => literal('\u{b}'),
            '0' => literal('\0'),
            'k' if self.rest.starts_with('<') => "\\k".into(),
            'p' | 'P' | 'u' if let Some(inner) = self.eat_through('}', |inner| inner.starts_with('{')) => {
                format!("\\{c}{inner}}}")
            }
            'x' if let Some(code) = self.hex(2) => literal(char::from(code as u8)),
            'u' if let Some(unit) = self.hex(4) => {
                let low =
                    ((0xd800..0xdc00).contains(&unit) && self.eat("\\u")).then(|| self.hex(4)).flatten();
                String::from_utf16_lossy(&[Some(unit), low].into_iter().flatten().collect::<Vec<_>>())
                    .chars()
                    .map(literal)
                    .collect()
            }
            'c' if let Some(letter) = self.rest.bytes().next().filter(u8::is_ascii_alphabetic) => {
                self.rest = &self.rest[1..];
                literal(char::from(letter % 32))
            }
            c => literal(c),
        }
    }

    fn hex(&mut self, digits: usize) -> Option<u16> {
        let (number, rest) = self
            .rest
            .split_at_checked(digits)
            .filter(|(number, _)| number.bytes().all(|b| b.is_ascii_hexdigit()))?;
        self.rest = rest;
        u16::from_str_radix(number, 16).ok()
    }
}

fn starts_with_set(source: &str) -> bool {
    source.strip_prefix('\\').is_some_and(|rest| rest.starts_with(['d', 'D', 'w', 'W', 's', 'S']))
}

fn literal(c: char) -> String {
    format!("\\x{{{:x}}}", u32::from(c))
}
