//! The string formats that Kubernetes checks. Any other is only a note.

use std::net::{IpAddr, Ipv4Addr};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::model::kube::pattern;

pub(super) fn allows(format: &str, text: &str) -> bool {
    let like = |form: &str| pattern::compile(&format!("(?i)^(?:{form})$")).is_ok_and(|regex| regex.is_match(text));
    let uuid = |version: &str, variant: &str| {
        like(&format!("[0-9a-f]{{8}}-?[0-9a-f]{{4}}-?{version}[0-9a-f]{{3}}-?{variant}[0-9a-f]{{3}}-?[0-9a-f]{{12}}"))
    };
    match format.replace('-', "").as_str() {
        "bsonobjectid" => like("[0-9a-f]{24}"),
        "uri" => like(r"[a-z][a-z0-9+.-]*:(//[^/\s]*([/?].*)?|/?([^/].*)?)|/.*|\*"),
        "email" => like(r#"([^<>@]*<)?([^\s@<>(),:;"\\]+|"[^"]*")@[^\s@<>(),:;"\\]+>?"#),
        "hostname" => is_hostname(text),
        "ipv4" => text.parse::<IpAddr>().is_ok() && text.contains('.') || is_padded_ipv4(text),
        "ipv6" => text.parse::<IpAddr>().is_ok() && text.contains(':'),
        "cidr" => text.parse::<ipnet::IpNet>().is_ok(),
        "mac" => {
            let groups = |size: usize, separator: &str, counts: [usize; 3]| {
                let more = counts.map(|count| format!("({separator}[0-9a-f]{{{size}}}){{{}}}", count - 1)).join("|");
                like(&format!("[0-9a-f]{{{size}}}({more})"))
            };
            groups(2, ":", [6, 8, 20]) || groups(2, "-", [6, 8, 20]) || groups(4, r"\.", [3, 4, 10])
        }
        "uuid" => uuid("[0-9a-f]", "[0-9a-f]"),
        "uuid3" => uuid("3", "[0-9a-f]"),
        "uuid4" => uuid("4", "[89ab]"),
        "uuid5" => uuid("5", "[89ab]"),
        "isbn" => is_isbn10(text) || is_isbn13(text),
        "isbn10" => is_isbn10(text),
        "isbn13" => is_isbn13(text),
        "creditcard" => is_card_number(text),
        "ssn" => like(r"\d{3}[- ]\d{2}[- ]\d{4}"),
        "hexcolor" => like("#?([0-9a-f]{3}|[0-9a-f]{6})"),
        "rgbcolor" => text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).is_some_and(|parts| {
            parts.split(',').count() == 3 && parts.split(',').all(|part| part.trim().parse::<u8>().is_ok())
        }),
        "byte" => !text.is_empty() && STANDARD.decode(text).is_ok(),
        "date" => is_date(text),
        "datetime" => {
            like(r".{10}t([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(z|[+-]\d\d:\d\d)")
                && text.get(..10).is_some_and(is_date)
        }
        "duration" => {
            let unit = "ns|us|µs|ms|s|m|h|hr|d|w|wk|(nano|micro|milli|sec|min|hour|day|week)[a-z]*";
            like(&format!(r"[+-]?0|.*\d\.?\s*({unit})([^a-z].*)?"))
        }
        _ => true,
    }
}

fn is_date(text: &str) -> bool {
    text.len() == 10 && jiff::civil::Date::strptime("%Y-%m-%d", text).is_ok()
}

/// Kubernetes still takes `010.0.0.1`.
fn is_padded_ipv4(text: &str) -> bool {
    let octet = |part: &str| part.parse::<u8>().ok().filter(|_| !part.starts_with('+')).map(|octet| octet.to_string());
    let octets: Option<Vec<_>> = text.split('.').map(octet).collect();
    octets.is_some_and(|octets| octets.join(".").parse::<Ipv4Addr>().is_ok())
}

fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| {
        let inner = label.chars().all(|c| c.is_alphanumeric() || c == '-');
        (1..=63).contains(&label.len()) && inner && !label.starts_with('-') && !label.ends_with('-')
    };
    let is_top_level = |label: &str| label.len() > 1 && label.chars().all(char::is_alphabetic);
    text.len() <= 255 && text.split('.').all(is_label) && text.rsplit_once('.').is_none_or(|(_, top)| is_top_level(top))
}

/// The digits of a number that is written in groups. `X` is ten.
fn digits(text: &str) -> Vec<u32> {
    let digit = |c: char| if c == 'X' { Some(10) } else { c.to_digit(10) };
    text.chars().filter(|c| !c.is_whitespace() && *c != '-').map(digit).collect::<Option<_>>().unwrap_or_default()
}

fn is_isbn10(text: &str) -> bool {
    let digits = digits(text);
    digits.len() == 10
        && !digits[..9].contains(&10)
        && digits.iter().zip(1..).map(|(digit, weight)| digit * weight).sum::<u32>() % 11 == 0
}

fn is_isbn13(text: &str) -> bool {
    let digits = digits(text);
    digits.len() == 13
        && !digits.contains(&10)
        && digits.iter().zip([1, 3].iter().cycle()).map(|(digit, weight)| digit * weight).sum::<u32>() % 10 == 0
}

/// Luhn's check.
fn is_card_number(text: &str) -> bool {
    let digits: Vec<_> = text.chars().rev().filter_map(|c| c.to_digit(10)).collect();
    let weighted = digits.iter().zip([1, 2].iter().cycle()).map(|(digit, weight)| digit * weight);
    (13..=16).contains(&digits.len()) && weighted.map(|product| product / 10 + product % 10).sum::<u32>() % 10 == 0
}
