//! The `date` modifier.

use std::sync::LazyLock;

use fancy_regex::{Captures, Regex};
use jiff::civil::{Date, Time};
use jiff::fmt::strtime;
use jiff::tz::Offset;
use trowel_model::{Choice, DateOrder, Modifier};

use super::ValueError;
use super::number::plain_digits;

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

/// Hours from UTC. Other zone names are ambiguous, and give no offset.
const ZONES: [(&str, i32); 13] = [
    ("z", 0),
    ("utc", 0),
    ("gmt", 0),
    ("cet", 1),
    ("cest", 2),
    ("jst", 9),
    ("est", -5),
    ("edt", -4),
    ("cdt", -5),
    ("mst", -7),
    ("mdt", -6),
    ("pst", -8),
    ("pdt", -7),
];

/// The ways to write a date. Each has a year `y`, a month `m` and a day `d`, or three numbers in an unknown order.
static DATES: LazyLock<[Option<Regex>; 6]> = LazyLock::new(|| {
    [
        r"(?<a>\d+)[-/.年년] ?(?<b>\d+)[-/.月월] ?(?<c>\d+)",
        r"(?<m>\p{L}+)\.?[ -]?(?<d>\d{1,2})(?:st|nd|rd|th)?(?:, ?|[ -])(?:\d\d:[0-9:]+ (?:\S+ )?)?(?<y>\d{4})",
        r"(?<d>\d+)(?:st|nd|rd|th|er|\.)?[ -]?(?:of |de )?(?<m>\p{L}+)\.?,?[ -]?(?:de )?(?<y>\d{4})",
        r"(?<d>\d+)-(?<m>\p{L}+)-(?<y>\d+)",
        r"(?<y>\d{4})[ -](?<m>\p{L}+)[ -](?<d>\d+)",
        r"^(?<y>\d{4})(?<m>\d\d)(?<d>\d\d)$",
    ]
    .map(pattern)
});
static TIME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let clock = r"(?<h>\d{1,2})(?:[:h時](?<m>\d\d)(?::(?<s>\d\d)(?:[.,](?<f>\d{1,9}))?)?)?";
    let zone = r"(?: ?(?<zone>z|[a-z]{3,4})\b)?(?<gap> ?)(?:(?<oh>[+-]\d{1,2}):?(?<om>\d\d)?)?";
    pattern(&format!(r"(?i)(?<before>上午|下午|午前|午後)? ?{clock}(?: ?(?<half>[ap])\.?m\b\.?)?{zone}"))
});

fn all_matches<'t>(pattern: &Option<Regex>, text: &'t str) -> impl Iterator<Item = Captures<'t, str>> {
    pattern.iter().flat_map(move |regex| regex.captures_iter(text).map_while(Result::ok))
}

fn group<'t>(found: &Captures<'t, str>, name: &str) -> &'t str {
    found.name(name).map_or("", |group| group.as_str())
}

/// The date in ISO 8601, with the time and the offset if the text has them.
pub fn read_date(text: &str, order: Option<DateOrder>, format: Option<&str>) -> Result<String, ValueError> {
    if let Some(format) = format {
        return read_formatted(text.trim(), format)
            .ok_or_else(|| ValueError::unreadable(text, format!("date in the format {format}")));
    }
    let plain = plain_digits(text);
    let with_place = |found: Captures<str>| {
        Some((found.get(0)?.range(), readings(&found, order))).filter(|(_, readings)| !readings.is_empty())
    };
    let first = DATES
        .iter()
        .filter_map(|pattern| all_matches(pattern, &plain).find_map(with_place))
        .min_by_key(|(place, _)| place.start);
    let (place, mut readings) = first.ok_or_else(|| ValueError::unreadable(text, "date"))?;
    let time = read_time(&plain[place.end..]).or_else(|| read_time(&plain[..place.end]));
    readings.dedup_by_key(|(date, _)| *date);
    match readings[..] {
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
        Ok(written) if read_formatted(&written, format).is_some() => Ok(()),
        Ok(_) if format.contains('%') => {
            Err("this format cannot give a date: it needs a year and a month, and takes %z for a zone".into())
        }
        Ok(_) => Err("write the format as strftime does, such as %d.%m.%Y".into()),
        Err(error) => Err(error.to_string()),
    }
}

fn read_formatted(text: &str, format: &str) -> Option<String> {
    let parsed = strtime::parse(format, text).ok()?;
    if let Some(instant) = parsed.timestamp() {
        return Some(instant.to_string());
    }
    if let (Some(year), Some(month), None) = (parsed.year(), parsed.month(), parsed.day()) {
        return Some(format!("{year:04}-{month:02}"));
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

/// The dates that a match can mean. A year of four digits in front settles the order.
fn readings(found: &Captures<str>, order: Option<DateOrder>) -> Vec<(Date, DateOrder)> {
    let [a, b, c, year, named, day] = ["a", "b", "c", "y", "m", "d"].map(|name| group(found, name));
    if a.is_empty() {
        let known = month(named).or(named.parse().ok()).and_then(|month| date(year, month, day));
        return known.map(|date| (date, DateOrder::Ymd)).into_iter().collect();
    }
    let reading = |order| {
        let (year, month, day) = match order {
            DateOrder::Dmy => (c, b, a),
            DateOrder::Mdy => (c, a, b),
            DateOrder::Ymd => (a, b, c),
        };
        Some((date(year, month.parse().ok()?, day)?, order))
    };
    DateOrder::ALL
        .iter()
        .copied()
        .filter(|&candidate| a.len() == 4 || order.is_none_or(|order| order == candidate))
        .filter_map(reading)
        .collect()
}

fn month(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    let mut fitting =
        MONTHS.iter().zip(1..).filter(|(names, _)| names.split(' ').any(|name| name.starts_with(&word)));
    fitting.next().filter(|_| word.chars().count() >= 3 && fitting.next().is_none()).map(|(_, number)| number)
}

fn read_time(text: &str) -> Option<(Time, Option<Offset>)> {
    let found = all_matches(&TIME, text)
        .find(|found| !group(found, "m").is_empty() || !group(found, "half").is_empty())?;
    let (part, number) = (|name| group(&found, name), |name| group(&found, name).parse::<i8>().unwrap_or(0));
    let hour = match (part("half"), part("before")) {
        ("", "") => number("h"),
        ("a" | "A", _) | (_, "上午" | "午前") => number("h") % 12,
        _ => number("h") % 12 + 12,
    };
    let time = Time::new(hour, number("m"), number("s"), format!("{:0<9}", part("f")).parse().ok()?).ok()?;
    let zone =
        ZONES.iter().find(|(name, _)| name.eq_ignore_ascii_case(part("zone"))).map(|(_, hours)| hours * 3600);
    // In “10:00-12:00” the second half is a time.
    let is_range = part("oh").starts_with('-')
        && zone.is_none()
        && part("s").is_empty()
        && part("gap").is_empty()
        && !text.starts_with('T');
    let sign = if part("oh").starts_with('-') { -1 } else { 1 };
    let written = (!part("oh").is_empty() && !is_range)
        .then(|| sign * (i32::from(number("oh")).abs() * 3600 + i32::from(number("om")) * 60));
    Some((time, written.or(zone).and_then(|seconds| Offset::from_seconds(seconds).ok())))
}
