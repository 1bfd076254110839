//! Distinguishes event IDs from action IDs by the names of their constants.

/// Events and actions are numbered separately, so one number can have a name of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum IdKind {
    Event,
    Action,
}

impl IdKind {
    /// The kind that the usual prefixes (`AcMOVE`, `AC_INIT`, `EIDYES`, `EV_DONE`) indicate.
    pub(crate) fn from_constant_name(name: &str) -> Option<Self> {
        Self::split_constant_name(name).map(|(kind, _)| kind)
    }

    /// The kind that the prefix of `name` indicates, and the name without the prefix.
    pub(crate) fn split_constant_name(name: &str) -> Option<(Self, &str)> {
        const ACTION_PREFIXES: &[&str] = &["Ac", "AC_", "Se", "Action", "ACTION_"];
        const EVENT_PREFIXES: &[&str] = &["EID", "EID_", "EV_", "Ev", "St", "Event", "EVENT_"];
        let strip_prefix =
            |prefix: &&str| name.strip_prefix(prefix).filter(|rest| rest.starts_with(char::is_uppercase));
        [(Self::Action, ACTION_PREFIXES), (Self::Event, EVENT_PREFIXES)]
            .into_iter()
            .find_map(|(kind, prefixes)| Some((kind, prefixes.iter().find_map(strip_prefix)?)))
    }

    pub(super) fn from_enum_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        if name.contains("action") { Some(Self::Action) } else { name.contains("event").then_some(Self::Event) }
    }
}
