//! The `date` modifier.

use std::sync::LazyLock;

use fancy_regex::{Captures, Regex};
use jiff::civil::{Date, Time};
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::Offset;
use trowel_model::{Choice, DateOrder, Modifier};

use super::ValueError;
use super::number::with_ascii_digits;

/// The months' names in English, German, French, Spanish, Italian, Portuguese and Dutch. A word is a
/// month if it has three letters or more, and starts a name of that month and of no other.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
];

fn pattern(source: &str) -> Option<Regex> {
    Regex::new(&source.replace(r"\d", "[0-9]")).ok()
}

static NUMERIC: LazyLock<Option<Regex>> =
    LazyLock::new(|| pattern(r"(\d+)(?:[-/年년]|\.)\s?(\d+)(?:[-/月월]|\.)\s?(\d+)"));
static DAY_FIRST: LazyLock<Option<Regex>> = LazyLock::new(|| {
    pattern(r"(\d+)(?:st|nd|rd|th|er|\.)?[\s-]*(?:of |de )?(\p{L}+)\.?,?[\s-]*(?:de )?(\d{4})")
});
static MONTH_FIRST: LazyLock<Option<Regex>> =
    LazyLock::new(|| pattern(r"(\p{L}+)\.?\s*(\d{1,2})(?:st|nd|rd|th)?,?\s+(\d{4})"));
static TIME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    pattern(
        r"(?i)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?(?:\s*([ap])\.?m\b\.?)?(?:(?:\s*(?:utc|gmt))?\s?([+-]\d\d):?(\d\d)|\s*(z|utc|gmt)\b)?",
    )
});

fn all_matches<'t>(pattern: &Option<Regex>, text: &'t str) -> impl Iterator<Item = Captures<'t, str>> {
    pattern.iter().flat_map(move |regex| regex.captures_iter(text).map_while(Result::ok))
}

fn group<'t>(found: &Captures<'t, str>, index: usize) -> &'t str {
    found.get(index).map_or("", |group| group.as_str())
}

/// The date in ISO 8601, with the time and the offset if the text has them.
pub fn read_date(text: &str, order: Option<DateOrder>, format: Option<&str>) -> Result<String, ValueError> {
    if let Some(format) = format {
        return read_formatted(text.trim(), format)
            .ok_or_else(|| ValueError::unreadable(text, format!("date in the format {format}")));
    }
    if let Ok(zoned) = rfc2822::parse(text.trim()) {
        return Ok(iso(zoned.date(), Some((zoned.time(), Some(zoned.offset())))));
    }
    let plain = with_ascii_digits(text);
    let time = read_time(&plain);
    let mut readings: Vec<(Date, DateOrder)> = all_matches(&NUMERIC, &plain)
        .map(|found| numeric_readings(&found, order))
        .find(|dates| !dates.is_empty())
        .unwrap_or_default();
    readings.dedup_by_key(|(date, _)| *date);
    match readings[..] {
        [] => {
            named_date(&plain).map(|date| iso(date, time)).ok_or_else(|| ValueError::unreadable(text, "date"))
        }
        [(date, _)] => Ok(iso(date, time)),
        _ => {
            let choice =
                |&(date, order)| (iso(date, time), Some(Modifier::Date { order: Some(order), format: None }));
            Err(ValueError::ambiguous(
                text,
                readings.iter().map(choice).collect(),
                "set the modifier's order",
            ))
        }
    }
}

/// Why a `format` cannot be used, if it cannot.
pub fn check_format(format: &str) -> Result<(), String> {
    let example = jiff::Timestamp::UNIX_EPOCH.to_zoned_datetime(jiff::tz::TimeZone::UTC);
    match strtime::format(format, &example) {
        Ok(_) if format.contains('%') => Ok(()),
        Ok(_) => Err("write the format as strftime does, such as %d.%m.%Y".into()),
        Err(error) => Err(error.to_string()),
    }
}

fn read_formatted(text: &str, format: &str) -> Option<String> {
    let parsed = strtime::parse(format, text).ok()?;
    if let Some(instant) = parsed.timestamp() {
        return Some(instant.to_string());
    }
    let time = parsed.hour().and_then(|_| parsed.to_time().ok()).map(|time| (time, parsed.offset()));
    Some(iso(parsed.to_date().ok()?, time))
}

fn iso(date: Date, time: Option<(Time, Option<Offset>)>) -> String {
    match time {
        None => date.to_string(),
        Some((time, None)) => format!("{date}T{time}"),
        Some((time, Some(Offset::UTC))) => format!("{date}T{time}Z"),
        Some((time, Some(offset))) => {
            let (sign, minutes) = (if offset.is_negative() { '-' } else { '+' }, offset.seconds().abs() / 60);
            format!("{date}T{time}{sign}{:02}:{:02}", minutes / 60, minutes % 60)
        }
    }
}

fn date(year: &str, month: i8, day: &str) -> Option<Date> {
    let year = match (year.len(), year.parse().ok()?) {
        (4, year) => year,
        (2, year @ 69..) => 1900 + year,
        (2, year) => 2000 + year,
        _ => return None,
    };
    Date::new(year, month, day.parse().ok().filter(|_| day.len() <= 2)?).ok()
}

/// A year of four digits in front settles the order. One of two digits goes in front only if asked to.
fn numeric_readings(found: &Captures<str>, order: Option<DateOrder>) -> Vec<(Date, DateOrder)> {
    let [a, b, c] = [1, 2, 3].map(|index| group(found, index));
    let is_allowed = |candidate: &DateOrder| match order {
        _ if a.len() == 4 => *candidate == DateOrder::Ymd,
        Some(order) => *candidate == order,
        None => *candidate != DateOrder::Ymd,
    };
    let reading = |order| {
        let (year, month, day) = match order {
            DateOrder::Dmy => (c, b, a),
            DateOrder::Mdy => (c, a, b),
            DateOrder::Ymd => (a, b, c),
        };
        Some((date(year, month.parse().ok()?, day)?, order))
    };
    DateOrder::ALL.iter().copied().filter(is_allowed).filter_map(reading).collect()
}

fn named_date(text: &str) -> Option<Date> {
    let read = |pattern, month_at, day_at| {
        all_matches(pattern, text)
            .find_map(|found| date(group(&found, 3), month(group(&found, month_at))?, group(&found, day_at)))
    };
    read(&MONTH_FIRST, 1, 2).or_else(|| read(&DAY_FIRST, 2, 1))
}

fn month(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    let mut fitting =
        MONTHS.iter().zip(1..).filter(|(names, _)| names.split(' ').any(|name| name.starts_with(&word)));
    fitting.next().filter(|_| word.chars().count() >= 3 && fitting.next().is_none()).map(|(_, number)| number)
}

fn read_time(text: &str) -> Option<(Time, Option<Offset>)> {
    let found = all_matches(&TIME, text).next()?;
    let number = |index| group(&found, index).parse::<i8>().unwrap_or(0);
    let hour = match group(&found, 5) {
        "" => number(1),
        "a" | "A" => number(1) % 12,
        _ => number(1) % 12 + 12,
    };
    let time =
        Time::new(hour, number(2), number(3), format!("{:0<9}", group(&found, 4)).parse().ok()?).ok()?;
    let sign = if group(&found, 6).starts_with('-') { -1 } else { 1 };
    let seconds = sign * (i32::from(number(6)).abs() * 3600 + i32::from(number(7)) * 60);
    // In “10:00-12:00” the second half is a time, so a bare offset counts only after seconds or “T”.
    let whole = found.get(0)?;
    let is_offset = !group(&found, 3).is_empty()
        || text[..whole.start()].ends_with('T')
        || whole.as_str().contains(['+', 'T']);
    let has_offset = !group(&found, 6).is_empty() && is_offset || !group(&found, 8).is_empty();
    Some((time, Offset::from_seconds(seconds).ok().filter(|_| has_offset)))
}
