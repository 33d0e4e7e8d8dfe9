//! The filters, order and page of a list of images.

use std::cmp::Ordering;
use std::sync::Arc;

use jiff::Timestamp;
use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::{Image, MemberStatus, Requester, Visibility};
use crate::plane::image::fault::{Fault, Outcome};

const DEFAULT_PAGE: usize = 25;
const LARGEST_PAGE: usize = 1000;

type Filter = Box<dyn Fn(&Image) -> bool + Send>;
type Compare = fn(&Image, &Image) -> Ordering;

const SORT_KEYS: [(&str, Compare); 8] = [
    ("created_at", |a, b| a.created_at.cmp(&b.created_at)),
    ("id", |a, b| a.id.cmp(&b.id)),
    ("updated_at", |a, b| a.updated_at.cmp(&b.updated_at)),
    ("name", |a, b| a.name.cmp(&b.name)),
    ("status", |a, b| a.status.name().cmp(b.status.name())),
    ("container_format", |a, b| a.container_format.cmp(&b.container_format)),
    ("disk_format", |a, b| a.disk_format.cmp(&b.disk_format)),
    ("size", |a, b| a.size.cmp(&b.size)),
];
/// How many of the first sort keys break ties.
const TIE_BREAKERS: usize = 2;

/// A request's query string, decoded.
pub(crate) struct Parameters(pub(crate) Vec<(String, String)>);

impl Parameters {
    pub(crate) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |pair| pair.0 == name).map(|pair| pair.1.as_str())
    }

    pub(crate) fn last<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.all(name).last()
    }

    pub(crate) fn limit(&self) -> Outcome<usize> {
        let limit = self.last("limit").map_or(Ok(DEFAULT_PAGE), str::parse);
        limit.map(|limit| limit.min(LARGEST_PAGE)).map_err(|_| Fault::bad_request("limit param must be a whole number"))
    }

    /// One of an enum's names.
    pub(crate) fn choice<T: DeserializeOwned>(name: &str, text: &str) -> Outcome<T> {
        T::deserialize(text.into_deserializer()).map_err(|_: value::Error| invalid(name, text))
    }

    /// The same query at `path`, for the page after `marker` or for the first.
    pub(crate) fn link(&self, path: &str, marker: Option<&str>) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(self.0.iter().filter(|pair| pair.0 != "marker"));
        query.extend_pairs(marker.map(|marker| ("marker", marker)));
        format!("{path}?{}", query.finish()).trim_end_matches('?').to_owned()
    }
}

/// The page of `images` that the parameters ask for.
pub(crate) fn page(mut images: Vec<Arc<Image>>, parameters: &Parameters, who: &Requester) -> Outcome<Vec<Arc<Image>>> {
    let (filters, keys, limit) = (filters(parameters, who)?, sort_keys(parameters)?, parameters.limit()?);
    let order = |a: &Arc<Image>, b: &Arc<Image>| {
        let mut orders = keys.iter().map(|(compare, ascending)| if *ascending { compare(a, b) } else { compare(b, a) });
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    images.retain(|image| who.sees(image));
    if let Some(id) = parameters.last("marker") {
        let marker = images.iter().find(|image| image.id == id).cloned();
        let marker = marker.ok_or_else(|| Fault::bad_request(format!("No image found with the marker's ID {id}")))?;
        images.retain(|image| order(&marker, image).is_lt());
    }
    images.retain(|image| filters.iter().all(|passes| passes(image)));
    if images.len() > limit {
        images.select_nth_unstable_by(limit, order);
        images.truncate(limit);
    }
    images.sort_unstable_by(order);
    Ok(images)
}

/// Each key's comparison, and whether it ascends.
fn sort_keys(parameters: &Parameters) -> Outcome<Vec<(Compare, bool)>> {
    let (mut keys, mut directions): (Vec<_>, Vec<_>) =
        (parameters.all("sort_key").collect(), parameters.all("sort_dir").collect());
    if let Some(sort) = parameters.last("sort") {
        if !keys.is_empty() || !directions.is_empty() {
            return Err(Fault::bad_request("sort cannot be combined with sort_key or sort_dir"));
        }
        (keys, directions) = sort.split(',').map(|key| key.split_once(':').unwrap_or((key, "desc"))).unzip();
    }
    if directions.len() > 1 && directions.len() != keys.len() {
        return Err(Fault::bad_request("Give one sort_dir, or one for each sort_key"));
    }
    let common = if directions.len() == 1 { directions[0] } else { "desc" };
    keys.extend(SORT_KEYS[..TIE_BREAKERS].iter().map(|key| key.0));
    directions.resize(keys.len(), common);
    let resolve = |(key, direction): (&str, &str)| {
        let known = SORT_KEYS.iter().find(|known| known.0 == key.trim()).ok_or_else(|| invalid("sort key", key))?;
        Ok((known.1, ascends(direction)?))
    };
    keys.into_iter().zip(directions).map(resolve).collect()
}

pub(crate) fn ascends(direction: &str) -> Outcome<bool> {
    match direction.trim() {
        "asc" => Ok(true),
        "desc" => Ok(false),
        _ => Err(invalid("sort direction", direction)),
    }
}

fn filters(parameters: &Parameters, who: &Requester) -> Outcome<Vec<Filter>> {
    let mut filters = vec![audience(parameters, who.clone())?];
    if parameters.last("os_hidden").is_none() {
        filters.push(Box::new(|image| !image.hidden));
    }
    for (name, value) in &parameters.0 {
        const NOT_FILTERS: [&str; 7] =
            ["limit", "marker", "sort", "sort_key", "sort_dir", "visibility", "member_status"];
        if !NOT_FILTERS.contains(&name.as_str()) {
            filters.push(filter(name.clone(), value.clone())?);
        }
    }
    Ok(filters)
}

/// Others' community images, and shares that were not accepted, are listed only when asked for.
fn audience(parameters: &Parameters, who: Requester) -> Outcome<Filter> {
    let asked = parameters.last("visibility").filter(|asked| !asked.is_empty());
    let with_community = asked.is_some();
    let visibility: Option<Visibility> =
        asked.filter(|asked| *asked != "all").map(|asked| Parameters::choice("visibility", asked)).transpose()?;
    let membership: Option<MemberStatus> = match parameters.last("member_status").unwrap_or("accepted") {
        "all" => None,
        status => Some(Parameters::choice("member_status", status)?),
    };
    Ok(Box::new(move |image| {
        let is_offered = || match image.visibility {
            Visibility::Community => with_community,
            Visibility::Shared => who.is_admin || membership.is_none() || who.membership(image) == membership,
            Visibility::Public | Visibility::Private => true,
        };
        visibility.is_none_or(|wanted| wanted == image.visibility) && (who.owns(image) || is_offered())
    }))
}

fn filter(name: String, value: String) -> Outcome<Filter> {
    let flag = |text: &str| text.parse::<bool>().map_err(|_| invalid(&name, text));
    let exact = |field: fn(&Image) -> Option<&str>| {
        let wanted = value.clone();
        Ok(Box::new(move |image: &Image| field(image) == Some(&wanted)) as Filter)
    };
    let number = |field: fn(&Image) -> Option<u64>, passes: fn(Ordering) -> bool| {
        let bound: i128 = value.parse().map_err(|_| invalid(&name, &value))?;
        Ok(Box::new(move |image: &Image| field(image).is_some_and(|own| passes(i128::from(own).cmp(&bound)))) as Filter)
    };
    let (stem, passes): (&str, fn(Ordering) -> bool) = match name.rsplit_once('_') {
        Some((stem, "min")) => (stem, Ordering::is_ge),
        Some((stem, "max")) => (stem, Ordering::is_le),
        _ => (&name, Ordering::is_eq),
    };
    match (name.as_str(), stem) {
        (_, "size") => number(|image| image.size, passes),
        (_, "virtual_size") => number(|image| image.virtual_size, passes),
        (_, "min_disk") => number(|image| Some(image.min_disk), passes),
        (_, "min_ram") => number(|image| Some(image.min_ram), passes),
        ("id", _) => among(&value, |image| Some(&image.id)),
        ("name", _) => among(&value, |image| image.name.as_deref()),
        ("status", _) => among(&value, |image| Some(image.status.name())),
        ("disk_format", _) => among(&value, |image| image.disk_format.as_deref()),
        ("container_format", _) => among(&value, |image| image.container_format.as_deref()),
        ("owner", _) => exact(|image| image.owner.as_deref()),
        ("checksum", _) => exact(|image| Some(&image.hashes.as_ref()?.md5)),
        ("os_hash_algo", _) => exact(|image| Some(&image.hashes.as_ref()?.algorithm)),
        ("os_hash_value", _) => exact(|image| Some(&image.hashes.as_ref()?.value)),
        ("created_at", _) => time(&value, |image| image.created_at),
        ("updated_at", _) => time(&value, |image| image.updated_at),
        ("protected", _) => flag(&value).map(|wanted| Box::new(move |image: &Image| image.protected == wanted) as _),
        ("os_hidden", _) => {
            flag(&value.to_lowercase()).map(|wanted| Box::new(move |image: &Image| image.hidden == wanted) as _)
        }
        ("tag", _) => Ok(Box::new(move |image| image.tags.contains(value.trim()))),
        ("changes-since", _) => Err(Fault::bad_request("changes-since is not a filter; use updated_at")),
        _ => Ok(Box::new(move |image| image.properties.get(&name) == Some(&value))),
    }
}

/// `VALUE`, `eq:VALUE` or `in:A,"B,C"`.
fn among(expression: &str, field: fn(&Image) -> Option<&str>) -> Outcome<Filter> {
    let wanted = match expression.split_once(':').unwrap_or(("eq", expression)) {
        ("eq", value) => vec![value.to_owned()],
        ("in", list) => split_quoted(list).ok_or_else(|| invalid("quoting", list))?,
        (operator, _) => return Err(unknown_operator(operator)),
    };
    Ok(Box::new(move |image| field(image).is_some_and(|own| wanted.iter().any(|wanted| wanted == own))))
}

fn split_quoted(mut list: &str) -> Option<Vec<String>> {
    let mut items = Vec::new();
    while !list.is_empty() {
        let (item, rest) = match list.strip_prefix('"') {
            Some(quoted) => quoted.split_once("\",").or_else(|| Some((quoted.strip_suffix('"')?, "")))?,
            None => Some(list.split_once(',').unwrap_or((list, ""))).filter(|(item, _)| !item.contains('"'))?,
        };
        items.push(item.replace("\\\"", "\""));
        list = rest;
    }
    Some(items)
}

/// `OPERATOR:TIME`, compared in the whole seconds that the API shows.
fn time(expression: &str, field: fn(&Image) -> Timestamp) -> Outcome<Filter> {
    let split = expression.split_once(':').filter(|(operator, _)| operator.chars().all(char::is_alphabetic));
    let (operator, text) = split.unwrap_or(("eq", expression));
    let passes = match operator {
        "eq" => Ordering::is_eq,
        "neq" => Ordering::is_ne,
        "gt" => Ordering::is_gt,
        "gte" => Ordering::is_ge,
        "lt" => Ordering::is_lt,
        "lte" => Ordering::is_le,
        _ => return Err(unknown_operator(operator)),
    };
    let in_utc = |_| jiff::tz::Offset::UTC.to_timestamp(text.parse()?);
    let bound = text.parse::<Timestamp>().or_else(in_utc).map_err(|_| invalid("ISO 8601 time", text))?.as_second();
    Ok(Box::new(move |image| passes(field(image).as_second().cmp(&bound))))
}

fn unknown_operator(operator: &str) -> Fault {
    Fault::bad_request(format!("Unable to filter by unknown operator '{operator}'."))
}

fn invalid(what: &str, value: &str) -> Fault {
    Fault::bad_request(format!("Invalid {what}: {value}"))
}
