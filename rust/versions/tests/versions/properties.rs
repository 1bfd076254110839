use crate::reference::{Edit, Fixture, Model};
use proptest::collection::vec;
use proptest::prelude::*;
use relais_versions::{Call, ObjectId, Phase, Refresh, Step, Version};
use std::collections::{HashMap, HashSet};

fn generate_edit() -> impl Strategy<Value = Edit> {
    let selector = || 0..64usize;
    let selector_pair = || (selector(), selector());
    prop_oneof![
        4 => prop::bool::weighted(0.7).prop_map(|computed| Edit::Insert { computed }),
        1 => selector().prop_map(Edit::Remove),
        4 => selector().prop_map(Edit::Touch),
        2 => selector().prop_map(Edit::Read),
        8 => selector_pair().prop_map(|(object, input)| Edit::AddDependency(object, input)),
        2 => selector_pair().prop_map(|(object, input)| Edit::RemoveDependency(object, input)),
        1 => selector_pair().prop_map(|(object, input)| Edit::AddInternal(object, input)),
        1 => selector().prop_map(|object| Edit::AddUpdater(object, Phase::Before)),
        1 => selector().prop_map(|object| Edit::AddUpdater(object, Phase::After)),
        1 => selector().prop_map(Edit::RemoveUpdater),
    ]
}

/// What the `number`th call of a frame writes: nothing, its own object, or something that depends on it.
fn choose_written_object(model: &Model, object: ObjectId, number: usize) -> Option<ObjectId> {
    match number % 4 {
        0 => None,
        1 => model.objects.keys().copied().filter(|&other| model.depends_on(other, object)).nth(number / 4 % 3),
        _ => Some(object),
    }
}

/// Records the inputs that each recompute saw, to show later that none was missed.
#[derive(Default)]
struct RecomputeLog(HashMap<ObjectId, Version>);

impl RecomputeLog {
    fn perform(&mut self, fixture: &mut Fixture, call: Call, edits: Vec<Edit>) {
        assert!(fixture.model.objects.contains_key(&call.object));
        edits.into_iter().for_each(|edit| fixture.apply(edit));
        if call.step == Step::Recompute && fixture.graph.contains(call.object) {
            self.0.insert(call.object, fixture.model.version_of_inputs(call.object));
            fixture.touch(call.object);
        }
        fixture.assert_same_versions();
    }

    fn assert_current(&self, model: &Model, included: impl Fn(ObjectId) -> bool) {
        for (&id, _) in model.objects.iter().filter(|&(&id, object)| object.computed && included(id)) {
            assert_eq!(self.0.get(&id), Some(&model.version_of_inputs(id)), "{id} missed a change");
        }
    }
}

proptest! {
    #![proptest_config(crate::create_seeded_config())]

    #[test]
    fn versions_and_update_order_equal_the_literal_model(rounds in vec((vec(generate_edit(), 0..25), 0..12usize), 1..8)) {
        let mut fixture = Fixture::default();
        for (edits, offset) in rounds {
            for edit in edits {
                fixture.apply(edit);
                fixture.assert_same_versions();
            }
            let mut calls = Vec::new();
            let frame = fixture.graph.begin_frame();
            while let Some(Call { object, step, .. }) = frame.next(&mut fixture.graph) {
                if let Some(written) = choose_written_object(&fixture.model, object, offset + calls.len()) {
                    fixture.graph.touch(written).unwrap();
                }
                calls.push((object, step));
            }
            let mut expected = Vec::new();
            fixture.model.frame(|model, object, step| {
                if let Some(written) = choose_written_object(model, object, offset + expected.len()) {
                    model.touch(written);
                }
                expected.push((object, step));
            });
            prop_assert_eq!(calls, expected);
            prop_assert!(fixture.graph.is_clean());
            fixture.assert_same_versions();
        }
    }

    #[test]
    fn runs_survive_any_edit_and_miss_no_change(
        rounds in vec((vec(generate_edit(), 5..30), vec(vec(generate_edit(), 0..4), 0..12), 0..64usize), 1..6),
    ) {
        let mut fixture = Fixture::default();
        let mut log = RecomputeLog::default();
        for (edits, interference, choice) in rounds {
            edits.into_iter().for_each(|edit| fixture.apply(edit));
            fixture.apply(Edit::Insert { computed: true });
            let frame = fixture.graph.begin_frame();
            let mut refresh = Refresh::new(fixture.pick_object(choice));
            let mut interference = interference.into_iter();
            let mut made_calls = HashSet::new();
            let graph_step = |fixture: &mut Fixture, refresh: &mut Refresh| match choice % 4 {
                0 => refresh.next(&mut fixture.graph),
                _ => frame.next(&mut fixture.graph),
            };
            while let Some(call) = graph_step(&mut fixture, &mut refresh) {
                prop_assert!(made_calls.insert((call.object, call.step)), "{call:?} was made twice");
                log.perform(&mut fixture, call, interference.next().unwrap_or_default());
                if choice % 4 == 1 && made_calls.len() == 3 {
                    break;
                }
            }

            fixture.apply(Edit::Insert { computed: false });
            let requested = fixture.pick_object(choice / 4);
            let mut refresh = Refresh::new(requested);
            while let Some(call) = refresh.next(&mut fixture.graph) {
                prop_assert!(fixture.model.depends_on(requested, call.object));
                log.perform(&mut fixture, call, Vec::new());
            }
            log.assert_current(&fixture.model, |id| fixture.model.depends_on(requested, id));

            let frame = fixture.graph.begin_frame();
            while let Some(call) = frame.next(&mut fixture.graph) {
                log.perform(&mut fixture, call, Vec::new());
            }
            log.assert_current(&fixture.model, |_| true);
            prop_assert!(fixture.graph.is_clean());
        }
    }
}
