//! The event table, which gives legacy events their IDs.

use std::collections::{BTreeSet, HashMap};

use relais_interaction::Event;

use crate::codes::{self, ALT, CTRL, LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON, SHIFT, keys};
use crate::{LegacyEvent, Signature};

/// One `<event>` of an event table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventDescription {
    /// The ID that transitions match.
    pub id: i32,
    /// The `NAME` attribute.
    pub name: String,
    /// The numbers that an event must have, or `None` if one of them is misspelled, so that no event has this ID.
    pub signature: Option<Signature>,
}

/// Maps legacy events to the IDs that transitions match, as MITK's `EventMapper` does.
#[derive(Clone, Debug, Default)]
pub struct EventTable {
    descriptions: Vec<EventDescription>,
    ids_by_signature: HashMap<Signature, i32>,
    indices_by_id: HashMap<i32, Vec<usize>>,
}

impl EventTable {
    /// The IDs of MITK 2013, which fragments without a table assume.
    pub fn standard() -> Self {
        let mut table = Self::default();
        let mut add_event = |id, event_type, button, button_state, key| {
            let signature = Signature { event_type, button, button_state, key };
            if id != 0 {
                table.push(EventDescription { id, name: signature.to_string(), signature: Some(signature) });
            }
        };
        for &(button, modifiers, [press, drag, release]) in STANDARD_DRAGS {
            add_event(press, codes::PRESS, button, modifiers, codes::NO_KEY);
            add_event(drag, codes::MOVE, 0, button | modifiers, codes::NO_KEY);
            add_event(release, codes::RELEASE, button, button | modifiers, codes::NO_KEY);
        }
        add_event(8, codes::DOUBLE_CLICK, LEFT_BUTTON, 0, codes::NO_KEY);
        add_event(520, codes::MOVE, 0, 0, codes::NO_KEY);
        add_event(529, codes::MOVE, 0, CTRL, codes::NO_KEY);
        for (id, modifiers) in [(9, 0), (2015, SHIFT), (630, CTRL), (640, ALT)] {
            add_event(id, codes::WHEEL, 0, modifiers, codes::NO_KEY);
        }
        for (id, button) in [(521, LEFT_BUTTON), (522, RIGHT_BUTTON), (523, MIDDLE_BUTTON)] {
            add_event(id, codes::WHEEL, button, button, codes::NO_KEY);
        }
        for &(first_id, modifiers, key_names) in STANDARD_KEYS {
            for (id, key) in (first_id..).zip(key_names.split(' ')) {
                add_event(id, codes::KEY_PRESS, 0, modifiers, keys::from_key_name(key));
            }
        }
        for (id, name) in [(codes::EVENT_NO, "EIDNO"), (codes::EVENT_YES, "EIDYES")] {
            let signature = Some(LegacyEvent::default().signature());
            table.push(EventDescription { id, name: name.into(), signature });
        }
        table
    }

    /// Appends a description. Of two with the same signature, the first takes precedence.
    pub(super) fn push(&mut self, description: EventDescription) {
        if let Some(signature) = description.signature.filter(|signature| signature.event_type != codes::USER) {
            self.ids_by_signature.entry(signature).or_insert(description.id);
        }
        self.indices_by_id.entry(description.id).or_default().push(self.descriptions.len());
        self.descriptions.push(description);
    }

    /// The ID of the events with this signature, if the table describes them.
    pub fn find_id(&self, signature: Signature) -> Option<i32> {
        self.ids_by_signature.get(&signature).copied()
    }

    /// All descriptions, in the order of their files.
    pub fn descriptions(&self) -> &[EventDescription] {
        &self.descriptions
    }

    pub(crate) fn find_descriptions(&self, id: i32) -> impl Iterator<Item = &EventDescription> {
        self.indices_by_id.get(&id).into_iter().flatten().map(|&index| &self.descriptions[index])
    }

    /// The ID of a typed event, if it has a legacy encoding that the table describes.
    pub(crate) fn find_event_id(&self, event: &Event) -> Option<i32> {
        self.find_id(LegacyEvent::from_event(event)?.signature())
    }

    /// Whether no input maps to `id`, so that only application code can send it. The wildcard is not a signal.
    pub(crate) fn is_signal(&self, id: i32) -> bool {
        id != codes::ANY_EVENT && self.find_inputs(id).is_empty()
    }

    /// The simplest typed event for each signature that maps to `id`.
    pub(crate) fn find_inputs(&self, id: i32) -> Vec<Event> {
        let signatures: BTreeSet<_> = self.find_descriptions(id).filter_map(|event| event.signature).collect();
        signatures
            .into_iter()
            .filter(|&signature| self.find_id(signature) == Some(id))
            .filter_map(Signature::to_event)
            .collect()
    }
}

/// Button, modifiers, and the IDs of press, drag and release. 0 means that MITK has no reachable ID.
const STANDARD_DRAGS: &[(i32, i32, [i32; 3])] = &[
    (LEFT_BUTTON, 0, [1, 530, 505]),
    (LEFT_BUTTON, SHIFT, [3, 541, 508]),
    (LEFT_BUTTON, CTRL, [5, 534, 537]),
    (LEFT_BUTTON, ALT, [600, 610, 620]),
    (LEFT_BUTTON, SHIFT | CTRL, [540, 542, 543]),
    (RIGHT_BUTTON, 0, [2, 531, 507]),
    (RIGHT_BUTTON, SHIFT, [2000, 2001, 2002]),
    (RIGHT_BUTTON, CTRL, [7, 535, 538]),
    (RIGHT_BUTTON, ALT, [2006, 0, 0]),
    (RIGHT_BUTTON, SHIFT | ALT, [644, 645, 646]),
    (MIDDLE_BUTTON, 0, [4, 533, 506]),
    (MIDDLE_BUTTON, SHIFT, [2003, 2004, 2005]),
    (MIDDLE_BUTTON, CTRL, [6, 536, 539]),
    (MIDDLE_BUTTON, ALT, [641, 642, 643]),
];

/// The first ID of a consecutive range, the modifiers, and the keys of the range.
const STANDARD_KEYS: &[(i32, i32, &str)] = &[
    (10, CTRL, "N E"),
    (12, 0, "Delete N Escape P R T S E"),
    (20, CTRL | ALT, "A B"),
    (22, 0, "H Return Enter Space + -"),
    (30, CTRL | ALT, "H I"),
    (40, CTRL | ALT, "S"),
    (50, 0, "ArrowUp ArrowDown ArrowLeft ArrowRight"),
    (54, SHIFT, "ArrowUp ArrowDown"),
    (91, CTRL, "B"),
    (4001, 0, "A B C D F G I J K L M O Q U V W X Y Z 1 2 3 4 5 6 7 8 9 0"),
];
