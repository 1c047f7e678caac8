//! Rewrites a JavaScript pattern where fancy-regex would read it otherwise.

const WORD: &str = "0-9A-Za-z_";
const SPACE: &str = r"\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}";

pub struct Translation<'a> {
    rest: &'a str,
    in_class: bool,
    pub pattern: String,
    /// For each byte of `pattern`, where in the source it came from.
    pub origins: Vec<usize>,
}

impl<'a> Translation<'a> {
    pub fn of(source: &'a str) -> Self {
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
