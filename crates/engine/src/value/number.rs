//! The `number` modifier.

use serde_json::Value;
use trowel_model::Modifier;

use super::ValueError;

/// The first number in the text. `decimal` settles what a lone separator before three digits means.
pub fn read_number(text: &str, decimal: Option<char>) -> Result<Value, ValueError> {
    let unreadable = || ValueError::unreadable(text, "number");
    if text.contains(['e', 'E'])
        && let Ok(number) = text.trim().parse::<f64>()
    {
        return from_float(number).ok_or_else(unreadable);
    }
    let plain = plain_digits(text);
    let (is_negative, digits, rest) = first_number(&plain).ok_or_else(unreadable)?;
    if let Some(number) = continued(text, digits, rest)? {
        return from_float(if is_negative { -number } else { number }).ok_or_else(unreadable);
    }
    let reading = |decimal| Some(signed(is_negative, &without_grouping(digits, decimal)?));
    let number = match (decimal, reading('.'), reading(',')) {
        (Some(decimal), ..) => reading(decimal),
        (None, Some(Some(point)), Some(Some(comma))) if point != comma => {
            let choice = |value: Value, decimal| {
                (value.to_string(), Some(Modifier::Number { decimal: Some(decimal) }))
            };
            let readings = vec![choice(point, '.'), choice(comma, ',')];
            return Err(ValueError::ambiguous(text, readings, "set the modifier's decimal to “.” or “,”"));
        }
        (None, point, comma) => point.or(comma),
    };
    number.flatten().ok_or_else(unreadable)
}

/// With single spaces, ASCII for full-width digits and signs, and fractions such as “½” spelled out.
pub fn plain_digits(text: &str) -> String {
    const FRACTIONS: [(char, &str); 7] = [
        ('½', " 1/2"),
        ('⅓', " 1/3"),
        ('⅔', " 2/3"),
        ('¼', " 1/4"),
        ('¾', " 3/4"),
        ('⅛', " 1/8"),
        ('⅜', " 3/8"),
    ];
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match (c, FRACTIONS.iter().find(|(fraction, _)| *fraction == c)) {
            // A zero in front tells a fraction on its own from a score such as 4/5.
            (_, Some((_, spelled))) => plain.extend([
                if plain.trim_end().ends_with(|c: char| c.is_ascii_digit()) { "" } else { "0" },
                spelled,
            ]),
            ('，'..='：', _) => plain.push(char::from((u32::from(c) - 0xfee0) as u8)),
            ('⁄', _) => plain.push('/'),
            (c, _) => plain.push(c),
        }
    }
    super::squish(&plain)
}

/// The value of a number that goes on after its digits: `1 1/2`, `12€99`. `1.2K` and `4/5` have two readings.
fn continued(text: &str, digits: &str, rest: &str) -> Result<Option<f64>, ValueError> {
    let leading = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit())
            .next()
            .and_then(|digits| Some((digits.parse::<f64>().ok()?, digits.len())))
    };
    let ambiguous = |first: f64, second: f64, advice| {
        Err(ValueError::ambiguous(text, vec![(first.to_string(), None), (second.to_string(), None)], advice))
    };
    let Ok(number) = digits.replace(',', ".").parse::<f64>() else { return Ok(None) };
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
    let mut after = rest.chars();
    let (sign, after) = (after.next().unwrap_or_default(), after.as_str());
    let factor = [('k', 1e3), ('K', 1e3), ('万', 1e4), ('M', 1e6), ('億', 1e8), ('亿', 1e8)]
        .into_iter()
        .find(|(name, _)| *name == sign);
    match (sign, leading(after), factor) {
        (_, _, Some((_, factor))) if !after.starts_with(|c: char| c.is_ascii_alphabetic()) => ambiguous(
            number,
            (number * factor).round(),
            "spell the unit out with a replace modifier, or leave it out with data_regexp",
        ),
        ('/', Some((below, _)), _) if is_whole && below > 0.0 => {
            ambiguous(number, number / below, "keep the part that you mean with data_regexp")
        }
        ('€' | '$' | '£', Some((cents, 2)), _) if is_whole => Ok(Some((number * 100.0 + cents) / 100.0)),
        (' ', Some((above, length)), _) if is_whole => {
            let below =
                after[length..].strip_prefix('/').and_then(leading).filter(|(below, _)| *below > above);
            Ok(below.map(|(below, _)| number + above / below))
        }
        _ => Ok(None),
    }
}

/// A whole number is written without a fraction.
pub fn from_float(number: f64) -> Option<Value> {
    let is_whole = number.fract() == 0.0 && number.abs() < 9e15;
    if is_whole {
        Some((number as i64).into())
    } else {
        serde_json::Number::from_f64(number).map(Value::Number)
    }
}

fn signed(is_negative: bool, digits: &str) -> Option<Value> {
    let text = format!("{}{digits}", if is_negative { "-" } else { "" });
    text.parse::<i64>().ok().map(Value::from).or_else(|| from_float(text.parse().ok()?))
}

fn is_gap(c: char) -> bool {
    matches!(c, ' ' | '\'' | '’')
}

/// Whether it has a minus sign, its digits with the separators between them, and what follows.
fn first_number(text: &str) -> Option<(bool, &str, &str)> {
    let digits_at = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let first_digit = text.find(|c: char| c.is_ascii_digit())?;
    // The point of “.5”, but not that of “Rs.5” or “...5”.
    let before_point = text[..first_digit]
        .strip_suffix(['.', ','])
        .filter(|before| !before.ends_with(|c: char| c.is_alphabetic() || c == '.'));
    let start = before_point.map_or(first_digit, str::len);
    let mut end = first_digit + digits_at(first_digit);
    let mut may_group = end - first_digit <= 3;
    while let Some(separator) = text[end..].chars().next() {
        let run = digits_at(end + separator.len_utf8());
        if !(matches!(separator, '.' | ',') && run > 0 || is_gap(separator) && run == 3 && may_group) {
            break;
        }
        may_group &= is_gap(separator);
        end += separator.len_utf8() + run;
    }
    // The sign of “-5” and “-US$ 5”, but not the hyphen of “A-5” or the dash of “Tea - $5”.
    let currency = text[..start].trim_end().strip_suffix(['$', '€', '£', '¥', '₹', '₴', '₽']);
    let before =
        currency.map_or(&text[..start], |before| before.trim_end_matches(|c: char| c.is_ascii_uppercase()));
    let is_negative =
        before.strip_suffix(['-', '−', '–']).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    Some((is_negative, &text[start..end], &text[end..]))
}

/// The number as Rust reads one, if its groups are in place for this decimal sign.
fn without_grouping(digits: &str, decimal: char) -> Option<String> {
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let groups: Vec<_> = whole.split(|c: char| !c.is_ascii_digit()).collect();
    let groups_fit = match groups[..] {
        // Indian numbers have groups of two before the last.
        [first, ref middle @ .., last] => {
            let is_mixed = whole.contains(is_gap) && whole.contains(['.', ',']);
            let all_have = |length| middle.iter().all(|group| group.len() == length);
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && (all_have(3) || all_have(2))
                && !is_mixed
        }
        _ => true,
    };
    let point = if fraction.is_empty() { "" } else { "." };
    (groups_fit && fraction.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| format!("0{}{point}{fraction}", groups.concat()))
}
