//! The `duration` modifier.

use std::sync::LazyLock;

use fancy_regex::Regex;
use jiff::{Span, SpanRelativeTo, Unit};
use serde_json::Value;

use super::ValueError;
use super::number::{from_float, plain_digits, read_number};

/// Each unit's length in minutes, and its names. A name may have an “s” after it.
const UNITS: [(f64, &str); 5] = [
    (10_080.0, "w wk week woche wochen semaine semana"),
    (1440.0, "d day tag tage tagen jour día dia giorno giorni 日 天"),
    (
        60.0,
        "h hr hour std stunde stunden heure hora ora ore uur godz godzina godziny godzin ч час часа часов 時間 小时",
    ),
    (1.0, "m mn min minute minuten minuto minuti minut мин минут минуты 分 分钟 分間"),
    (1.0 / 60.0, "s sec second sek sekunden seconde segundo сек 秒"),
];

/// An amount, as a fraction, a clock or a number, and the word after it. Or a word on its own.
static PART: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let amount =
        r"(?:([0-9]+)(?: and |[ -]))?([0-9]+)/([0-9]+)|([0-9]+):([0-9]{2})|([.,]?[0-9]+(?:[.,][0-9]+)*)";
    Regex::new(&format!(r"(?:{amount})[ -]?(\p{{L}}*)|(\p{{L}}+)")).ok()
});

/// The length of time in minutes.
pub fn read_duration(text: &str) -> Result<Value, ValueError> {
    let plain = plain_digits(text).to_lowercase();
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

/// Every number must be understood, and the units must fall: skipping a part would give a wrong sum.
fn in_words(text: &str, plain: &str) -> Result<Option<f64>, ValueError> {
    let unclear =
        || ValueError::unreadable(text, "single duration; keep the part that you mean with data_regexp");
    let (mut total, mut last_unit) = (None, None);
    for found in PART.iter().flat_map(|regex| regex.captures_iter(plain).map_while(Result::ok)) {
        let group = |index| found.get(index).map_or("", |group| group.as_str());
        let number = |index| group(index).parse::<f64>().unwrap_or(0.0);
        match group(8) {
            "" => {}
            // An amount in words, as in “one hour 30 minutes”.
            word if word.len() > 3 && unit(word).is_some() || matches!(word, "half" | "quarter") => {
                return Err(unclear());
            }
            _ => continue,
        }
        let amount = match (group(2), group(4)) {
            ("", "") => read_number(group(6), None).map_err(|_| unclear())?.as_f64().unwrap_or_default(),
            ("", _) => number(4) + number(5) / 60.0,
            _ => number(1) + number(2) / number(3),
        };
        // A bare number is minutes when it is all there is, or ends “1h30”.
        let follows_hours = |before: &str| {
            last_unit == Some(60.0)
                && before.trim_end().rsplit(|c: char| !c.is_alphabetic()).next().and_then(unit).is_some()
        };
        let is_bare_minutes = group(7).is_empty()
            && plain.strip_suffix(group(0)).is_some_and(|before| before.is_empty() || follows_hours(before));
        let unit = unit(group(7))
            .or(is_bare_minutes.then_some(1.0))
            .filter(|&unit| last_unit.is_none_or(|last| unit < last))
            .ok_or_else(unclear)?;
        (total, last_unit) = (Some(total.unwrap_or(0.0) + amount * unit), Some(unit));
    }
    Ok(total)
}
