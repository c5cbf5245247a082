//! Suggestions for mistyped names.

/// A message that `typed` is no known `what`, with the nearest of `candidates`.
pub fn unknown_name<'a>(
    what: &str,
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    format!(
        "unknown {what} {:?}; did you mean {:?}?",
        shorten(typed),
        nearest(typed, candidates).unwrap_or_default()
    )
}

/// The candidate most like `typed`. A part after a `/` counts too, so `dice` finds `t3/dice`.
pub(crate) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = shorten(typed).to_lowercase();
    let likeness = |candidate: &str| {
        let tail = candidate.rsplit('/').next().unwrap_or(candidate);
        let to = |name| strsim::normalized_damerau_levenshtein(&typed, name);
        to(candidate).max(to(tail))
    };
    candidates.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

/// As much of a user's word as a message should quote.
pub fn shorten(word: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut short: String = word.chars().take(MAX_CHARS).collect();
    if short.len() < word.len() {
        short.push('…');
    }
    short
}

/// A stranger's text without the control codes that would drive a terminal. Lines and tabs stay.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "?")
}
