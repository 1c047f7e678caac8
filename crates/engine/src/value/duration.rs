//! The `duration` modifier.

use std::sync::LazyLock;

use fancy_regex::Regex;
use jiff::{Span, SpanRelativeTo, Unit};
use serde_json::Value;

use super::ValueError;
use super::number::{from_float, with_ascii_digits};

/// Each unit's length in minutes, and its names. A name may have an “s” after it.
const UNITS: [(f64, &str); 5] = [
    (10_080.0, "w wk week woche wochen semaine semana"),
    (1440.0, "d day tag tage jour día dia giorno giorni 日 天"),
    (60.0, "h hr hour std stunde stunden heure hora ora ore uur godz ч час часа часов 時間 小时"),
    (1.0, "m mn min minute minuten minuto minuti minut мин минут минуты 分 分钟 分間"),
    (1.0 / 60.0, "s sec second sek sekunden seconde segundo сек 秒"),
];

/// An amount, perhaps with a fraction or as the start of a range, and the word after it.
static PART: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?:(?:([0-9]+)\s+)?([0-9]+)/([0-9]+)|([0-9]+(?:[.,][0-9]+)?))\s*(?:(-|–|to|or)\s*[0-9.,]+\s*)?-?(\p{L}*)").ok()
});

/// The length of time in minutes.
pub fn read_duration(text: &str) -> Result<Value, ValueError> {
    let plain = with_ascii_digits(text.trim())
        .to_lowercase()
        .replace('½', " 1/2")
        .replace('¼', " 1/4")
        .replace('¾', " 3/4");
    let clock: Option<Vec<f64>> =
        plain.split(':').map(|part| part.parse::<u32>().ok().map(f64::from)).collect();
    let minutes = match clock.as_deref() {
        Some(&[hours, minutes, seconds]) => Some(hours * 60.0 + minutes + seconds / 60.0),
        Some(&[a, b]) => {
            let readings =
                [a * 60.0 + b, a + b / 60.0].map(|minutes| (format!("{} minutes", rounded(minutes)), None));
            return Err(ValueError::ambiguous(
                text,
                readings.into(),
                "write it as h:mm:ss with a replace modifier",
            ));
        }
        _ => match plain.parse::<Span>().ok().filter(|_| plain.starts_with('p')) {
            Some(span) => span.total((Unit::Minute, SpanRelativeTo::days_are_24_hours())).ok(),
            None => in_words(text, &plain)?,
        },
    };
    minutes
        .and_then(|minutes| from_float(rounded(minutes)))
        .ok_or_else(|| ValueError::unreadable(text, "duration"))
}

fn rounded(minutes: f64) -> f64 {
    (minutes * 1000.0).round() / 1000.0
}

fn unit(word: &str) -> Option<f64> {
    let is_named = |names: &str| {
        names.split(' ').any(|name| word == name || name.len() > 1 && word.strip_suffix('s') == Some(name))
    };
    UNITS.iter().find(|(_, names)| is_named(names)).map(|(minutes, _)| *minutes)
}

fn in_words(text: &str, plain: &str) -> Result<Option<f64>, ValueError> {
    let (mut total, mut last_unit) = (None, None);
    for found in PART.iter().flat_map(|regex| regex.captures_iter(plain).map_while(Result::ok)) {
        let group = |index| found.get(index).map_or("", |group| group.as_str());
        let number = |index| group(index).replace(',', ".").parse::<f64>().ok();
        let amount = number(4).or_else(|| Some(number(1).unwrap_or(0.0) + number(2)? / number(3)?));
        // A bare number is minutes when it is all there is, or follows the hours as in “1h30”.
        let is_bare_minutes = group(6).is_empty() && (last_unit == Some(60.0) || group(0) == plain);
        let (Some(amount), Some(unit)) = (amount, unit(group(6)).or(is_bare_minutes.then_some(1.0))) else {
            continue;
        };
        if !group(5).is_empty() || last_unit.is_some_and(|last| last <= unit) {
            return Err(ValueError::unreadable(
                text,
                "single duration; keep one of its numbers with data_regexp",
            ));
        }
        (total, last_unit) = (Some(total.unwrap_or(0.0) + amount * unit), Some(unit));
    }
    Ok(total)
}
