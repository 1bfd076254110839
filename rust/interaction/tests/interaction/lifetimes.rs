use std::rc::Rc;

use relais_interaction::*;

use crate::fixture::*;

#[test]
fn set_up_works_in_any_order() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let fixture = Fixture::new();
        let node = fixture.storage.add_node("a").unwrap();
        let a = Interactor::new();
        for step in order {
            match step {
                0 => node.assign_interactor(Some(&a)),
                1 => a.set_pattern(&drag_pattern().build().unwrap()),
                _ => a.set_config(&mouse_config()),
            }
            .unwrap();
        }
        drop((node, a));
        assert!(fixture.view.dispatch(press_event()).is_taken());
    }
}

#[test]
fn closing_from_a_callback_frees_every_callback() {
    let fixture = Fixture::new();
    let token = Rc::new(());
    let (node, a) = fixture.add_node("a", 0, catch_all_pattern().action("never"));
    let tool = fixture.create_interactor("tool", idle_pattern());
    fixture.view.add_tool(&tool).unwrap();
    let cycle = (token.clone(), fixture.storage.clone(), fixture.view.clone(), a.clone(), tool.clone());
    let retained = [(); 4].map(|()| cycle.clone());
    let [for_node, for_tool, for_observer, for_rewriter] = retained;
    node.set_user_data(for_node).unwrap();
    tool.on_action("x", move |_| _ = &for_tool).unwrap();
    fixture.storage.scope().observe(move |_| _ = &for_observer).unwrap().keep();
    fixture.view.set_rewriter(move |_| Ok(_ = &for_rewriter)).unwrap();
    let close = move |_: &Context<'_>| {
        let (_, storage, view, ..) = &cycle;
        storage.close();
        view.close();
    };
    a.on_action("take", close).unwrap();
    assert_eq!(fixture.dispatch_all([press_event()]), "");
    assert_eq!((Rc::strong_count(&token), fixture.reports.take()), (1, String::new()));
    let stale = |call, id| Some(Error::Stale { call, parameter: "self", id });
    assert_eq!(node.layer().err(), stale("Node::layer", node.id().into()));
    assert_eq!(tool.state().err(), stale("Interactor::state", tool.id().into()));
    assert_eq!(fixture.storage.add_node("b").err(), stale("DataStorage::add_node", fixture.storage.id().into()));
    assert!(fixture.view.dispatch(press_event()).to_host);
}

#[test]
fn a_callbacks_destructor_may_call_the_api() {
    struct Remover(Node);
    impl Drop for Remover {
        fn drop(&mut self) {
            self.0.remove().unwrap();
        }
    }
    let fixture = Fixture::new();
    let (node, a) = fixture.add_node("a", 0, idle_pattern());
    let [first, second] = ["first", "second"].map(|name| Remover(fixture.storage.add_node(name).unwrap()));
    a.on_action("x", move |_| _ = &first).unwrap();
    a.on_action("x", move |_| _ = &second).unwrap();
    assert_eq!((fixture.storage.find_node("first"), fixture.storage.nodes().len()), (None, 2));
    node.remove().unwrap();
    assert_eq!(fixture.storage.nodes(), []);
}

#[test]
fn ids_find_handles_until_they_are_stale() {
    let fixture = Fixture::new();
    let (node, a) = fixture.add_node("a", 0, idle_pattern());
    let node_id = u64::from(node.id());
    let id = u64::from(a.id());
    assert_eq!(Node::from_id(node_id).unwrap().interactor(), Interactor::from_id(id).map(Some));
    node.remove().unwrap();
    fixture.add_node("reuses the slots", 0, idle_pattern());
    assert!(Node::from_id(node_id).is_err() && Interactor::from_id(id).is_err() && Dispatcher::from_id(0).is_err());
    let dropped_id = Interactor::new().id();
    assert!(Interactor::from_id(dropped_id).is_err());
}

#[test]
fn a_reattached_node_keeps_its_data_and_interactor() {
    let fixture = Fixture::new();
    let (node, _) = fixture.add_node("a", 0, catch_all_pattern());
    node.set_property("size", 3).unwrap();
    node.set_user_data(String::from("mine")).unwrap();
    node.set_attached(false).unwrap();
    assert_eq!((fixture.dispatch_all([hover_event()]), fixture.storage.nodes()), (String::new(), vec![]));
    node.set_attached(true).unwrap();
    assert_eq!(
        (fixture.dispatch_all([hover_event()]), node.property("size")),
        ("a.take".into(), Ok(Some(Value::Int(3))))
    );
    assert_eq!((node.user_data::<String>().unwrap().unwrap().as_str(), node.user_data::<u8>()), ("mine", Ok(None)));
}

#[test]
fn errors_name_the_call_the_parameter_and_the_value() {
    let fixture = Fixture::new();
    let (_, interactor) = fixture.add_node("a", 0, idle_pattern());
    assert_eq!(
        interactor.set_state("busy").unwrap_err().to_string(),
        "Interactor::set_state(): `name` is \"busy\", but the pattern has no state of that name"
    );
    interactor.remove().unwrap();
    assert_eq!(
        fixture.view.add_tool(&interactor).unwrap_err().to_string(),
        format!("Dispatcher::add_tool(): `tool` is {:?}, but the interactor no longer exists", interactor.id())
    );
    let builder_error = idle_pattern().unless("locked").build().unwrap_err();
    assert_eq!(builder_error.cause, "unless(): \"locked\" needs a transition before it");
}
