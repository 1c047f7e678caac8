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
    let plain = with_ascii_digits(text);
    let (is_negative, digits) = first_number(&plain).ok_or_else(unreadable)?;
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

/// Full-width digits and signs, as Japanese and Chinese pages have them, become ASCII.
pub fn with_ascii_digits(text: &str) -> String {
    let narrow = |c| if ('，'..='：').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c };
    text.chars().map(narrow).collect()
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
    matches!(c, ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’')
}

/// Whether it has a minus sign, and its digits with the separators between them.
fn first_number(text: &str) -> Option<(bool, &str)> {
    let digits_at = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let first_digit = text.find(|c: char| c.is_ascii_digit())?;
    // The point of “.5”, but not that of “Rs.5” or “...5”.
    let before_point = text[..first_digit]
        .strip_suffix('.')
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
    // The sign of “-5” and “-$5”, but not the hyphen of “A-5” or the dash of “Tea - $5”.
    let before = text[..start].trim_end_matches(['$', '€', '£', '¥', '₹', '₴', '₽']);
    let is_negative =
        before.strip_suffix(['-', '−', '–']).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    Some((is_negative, &text[start..end]))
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
