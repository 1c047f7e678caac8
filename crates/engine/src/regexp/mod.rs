//! Regular expressions as JavaScript writes them, run by fancy-regex under a step limit.

mod syntax;

use std::sync::OnceLock;

use fancy_regex::{Captures, Regex, RegexBuilder};
use trowel_model::limits;

use crate::budget::{Budget, Overrun};
use crate::select::SyntaxError;
use syntax::Translation;

/// fancy-regex does not say how many steps a search took, only that it ran out. So a search starts
/// under a low limit, and is tried again under the next.
const STEP_LIMITS: [usize; 6] =
    [1 << 10, 1 << 13, 1 << 16, limits::REGEXP_STEPS, 8 * limits::REGEXP_STEPS, 64 * limits::REGEXP_STEPS];
/// How many of an action's steps one step of a search counts for.
const STEP_COST: usize = 8;

pub struct Regexp {
    regex: Regex,
    /// For each limit after the first.
    roomier: Box<[OnceLock<Option<Regex>>; STEP_LIMITS.len() - 1]>,
}

fn build(pattern: &str, steps: usize) -> Result<Regex, Box<fancy_regex::Error>> {
    Ok(RegexBuilder::new(pattern).backtrack_limit(steps).seek(true).build()?)
}

impl Regexp {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        SyntaxError::check_length(source)?;
        let Translation { pattern, origins, .. } = Translation::of(source);
        let regex = build(&pattern, STEP_LIMITS[0]).map_err(|error| match *error {
            fancy_regex::Error::ParseError(at, cause) => SyntaxError::new(
                source,
                origins.get(at).copied().unwrap_or(source.len()),
                cause.to_string().to_lowercase(),
            ),
            other => SyntaxError::new(source, 0, innermost_cause(&other)),
        })?;
        Ok(Self { regex, roomier: Box::default() })
    }

    /// A search takes a step or two at each place that it starts from. Only what goes beyond that is paid for.
    fn search<'t>(
        &self,
        text: &'t str,
        from: usize,
        steps: &mut Budget,
    ) -> Result<Option<Captures<'t, str>>, Overrun> {
        let usual = 2 * (text.len() - from);
        for (level, &limit) in STEP_LIMITS.iter().enumerate() {
            let roomier = |index: usize| {
                self.roomier[index].get_or_init(|| build(self.regex.as_str(), limit).ok()).as_ref()
            };
            let regex = level.checked_sub(1).and_then(roomier).unwrap_or(&self.regex);
            match regex.captures_from_pos(text, from) {
                Ok(found) => return steps.spend(1).map(|()| found),
                Err(_) if limit >= limits::REGEXP_STEPS.max(usual) => break,
                Err(_) => {
                    steps.spend(STEP_COST * limit.saturating_sub(usual)).map_err(|_| Overrun::RegexpSteps)?
                }
            }
        }
        Err(Overrun::RegexpSteps)
    }

    fn matches<'t>(
        &self,
        text: &'t str,
        steps: &mut Budget,
    ) -> impl Iterator<Item = Result<Captures<'t, str>, Overrun>> {
        let mut from = Some(0);
        std::iter::from_fn(move || {
            let found = self.search(text, from.take()?, steps).transpose()?;
            let whole = found.as_ref().ok().and_then(|found| found.get(0));
            // After an empty match, the search goes on one character later.
            from = whole.and_then(|whole| match whole.range().is_empty() {
                true => text[whole.end()..].chars().next().map(|c| whole.end() + c.len_utf8()),
                false => Some(whole.end()),
            });
            Some(found)
        })
    }

    /// For each match, the first group, or the whole match if the expression has no group.
    pub fn values<'t>(
        &self,
        text: &'t str,
        steps: &mut Budget,
    ) -> impl Iterator<Item = Result<Option<&'t str>, Overrun>> {
        let group = usize::from(self.regex.captures_len() > 1);
        self.matches(text, steps).map(move |found| Ok(found?.get(group).map(|group| group.as_str())))
    }

    /// Replaces every match. `with` can hold `$1`, `$<name>`, `$&` and `$$`.
    pub fn replace_all(
        &self,
        text: &str,
        with: &str,
        mut room: Budget,
        steps: &mut Budget,
    ) -> Result<String, Overrun> {
        let (mut result, mut from) = (String::new(), 0);
        for found in self.matches(text, steps) {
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
