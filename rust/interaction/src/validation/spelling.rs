//! Suggestions for misspelt names.

use relais_base::xml::Element;

use crate::Report;

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn find_closest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // Bounds the cost, which is the product of the lengths for each pair.
    const MAX_WORD_LENGTH: usize = 64;
    const MAX_CANDIDATES: usize = 256;
    if word.len() > MAX_WORD_LENGTH {
        return None;
    }
    let lowercase_word = word.to_lowercase();
    let max_distance = (word.len() / 3).min(2);
    let candidates = candidates
        .into_iter()
        .take(MAX_CANDIDATES)
        .filter(|candidate| candidate.as_ref().len().abs_diff(word.len()) <= max_distance);
    candidates
        .filter(|candidate| candidate.as_ref() != word)
        .map(|candidate| (strsim::osa_distance(&lowercase_word, &candidate.as_ref().to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= max_distance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A message suffix that proposes the closest candidate, or an empty string.
pub(crate) fn format_suggestion<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> String {
    find_closest(word, candidates)
        .map(|candidate| format!("; did you mean \"{}\"?", candidate.as_ref()))
        .unwrap_or_default()
}

/// A file of another kind would otherwise give a warning for each of its elements.
const MAX_UNKNOWN_CHILDREN: usize = 100;

/// Warns of children that the format does not have, and of attributes that are probably misspellings of absent ones.
pub(crate) fn check_spelling(element: Element<'_>, attributes: &[&str], children: &[&str], warnings: &mut Vec<Report>) {
    for (name, _) in element.attributes().filter(|(name, _)| !attributes.contains(name)) {
        if let Some(intended) =
            find_closest(name, attributes.iter().filter(|candidate| element.attribute(candidate).is_none()))
        {
            let message = format!("the attribute \"{name}\" is ignored; did you mean \"{intended}\"?");
            warnings.push(Report::warning("misspelling", element.location(), message));
        }
    }
    let unknown = element.children().filter(|child| !children.iter().any(|candidate| child.has_name(candidate)));
    for child in unknown.take(MAX_UNKNOWN_CHILDREN) {
        let hint = format_suggestion(child.name(), children);
        let message = format!("<{}> is ignored inside <{}>{hint}", child.name(), element.name());
        warnings.push(Report::warning("unknown-element", child.location(), message));
    }
}
