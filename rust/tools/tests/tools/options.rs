//! The tables of options, as fields, through `set_option` and as `<param>`s.

use relais_interaction::{Config, Interactor, Pattern};
use relais_scene::peniko::Gradient;
use relais_scene::{MarkerShape, Paint};
use relais_tools::{DrawTool, Figure, NavigateTool, OptionValue, SelectTool, StockTool, set_option};

use crate::fixture::{MOUSE, ToolFixture, assert_near, get_bounds};

fn add_tool(fixture: &ToolFixture, kind: StockTool) -> Interactor {
    fixture.view.add_tool(&*kind.create()).unwrap()
}

#[test]
fn every_option_accepts_its_own_type_and_its_text_and_rejects_all_others() {
    let fixture = ToolFixture::new();
    let values = [
        OptionValue::Bool(true),
        OptionValue::Number(1.0),
        OptionValue::Paint(Paint::rgb(1, 2, 3)),
        OptionValue::Marker(MarkerShape::Cross),
        OptionValue::Group(Some(fixture.stage.root().add_group().unwrap().id())),
    ];
    for kind in StockTool::iter_all() {
        let tool = add_tool(&fixture, kind);
        for option in kind.create().list_options() {
            let set = |value: &OptionValue| set_option(&fixture.stage, &tool, option.name, value);
            for value in &values {
                let has_option_type = std::mem::discriminant(value) == std::mem::discriminant(&option.default);
                assert_eq!(set(value).is_ok(), has_option_type, "{kind:?}, {}, {value:?}", option.name);
            }
            set(&OptionValue::Text(option.default.to_string())).unwrap();
            let error = set(&OptionValue::Text("coarse".into())).unwrap_err().to_string();
            assert!(error.contains(option.name) && error.contains("\"coarse\""), "{error}");
            assert_eq!(*tool.property(option.name).unwrap().unwrap(), option.default.to_string());
        }
    }
}

#[test]
fn a_value_out_of_range_is_rejected_with_the_option_and_the_value() {
    let fixture = ToolFixture::new();
    let shape = fixture.add_box(0.0, 0.0, 1.0, 1.0);
    let gradient = Paint::from(Gradient::new_linear((0.0, 0.0), (1.0, 1.0)));
    let rect = StockTool::Draw(Figure::Rect);
    for (kind, name, value, expected) in [
        (StockTool::Select, "grid", OptionValue::Number(-1.0), "grid must be finite and not negative, got -1"),
        (rect, "radius", OptionValue::Number(f64::NAN), "radius must be finite and not negative, got NaN"),
        (StockTool::Navigate, "maximumZoom", OptionValue::Number(0.0), "maximumZoom must be greater than 0, got 0"),
        (rect, "group", OptionValue::Group(Some(shape.id())), "group must be a group of this stage, got the graphic"),
        (rect, "fill", OptionValue::Paint(gradient), "fill must be a CSS color or none, got \"gradient\""),
    ] {
        let error = set_option(&fixture.stage, &add_tool(&fixture, kind), name, &value).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_option_of_another_tool_is_rejected_even_after_a_rename() {
    let (fixture, tool) = ToolFixture::with_tool(&SelectTool::default());
    tool.set_name("navigate").unwrap();
    let set = |tool: &Interactor, name| set_option(&fixture.stage, tool, name, &OptionValue::Number(4.0));
    set(&tool, "grid").unwrap();
    let error = set(&tool, "maximumZoom").unwrap_err().to_string();
    assert!(error.starts_with("the select tool has no option \"maximumZoom\"; its options are movable, "), "{error}");
    assert!(set(&add_tool(&fixture, StockTool::Draw(Figure::Line)), "radius").is_err());
    assert!(set(&Interactor::new(), "grid").unwrap_err().to_string().contains("must be a running stock tool"));
}

#[test]
fn a_field_out_of_range_is_rejected_when_the_tool_is_added() {
    let fixture = ToolFixture::new();
    let error = fixture.view.add_tool(&DrawTool { grid: -5.0, ..DrawTool::new(Figure::Rect) }).unwrap_err();
    assert_eq!(error.to_string(), "add_tool(): the option grid must be finite and not negative, got -5");
    fixture.view.add_tool(&NavigateTool { maximum_zoom: f64::INFINITY, ..NavigateTool::default() }).unwrap();
}

#[test]
fn an_option_that_is_set_changes_the_running_tool() {
    let (fixture, tool) = ToolFixture::with_tool(&DrawTool::new(Figure::Rect));
    set_option(&fixture.stage, &tool, "grid", &OptionValue::Number(10.0)).unwrap();
    set_option(&fixture.stage, &tool, "fill", &OptionValue::Paint(Paint::rgba(1, 2, 3, 4))).unwrap();
    fixture.drag(MOUSE, &[(11.0, 19.0), (52.0, 78.0)]);
    assert_near(get_bounds(&fixture.children()[0]), [10.0, 20.0, 50.0, 80.0]);
    assert_eq!(fixture.children()[0].style().unwrap().fill, Paint::rgba(1, 2, 3, 4));
}

#[test]
fn a_press_reports_a_group_that_has_left_the_scene() {
    let (fixture, tool) = ToolFixture::with_tool(&DrawTool::new(Figure::Rect));
    let group = fixture.stage.root().add_group().unwrap();
    set_option(&fixture.stage, &tool, "group", &OptionValue::Group(Some(group.id()))).unwrap();
    group.remove().unwrap();
    assert!(!fixture.driver.drag((10.0, 10.0), (50.0, 50.0)));
    let errors = fixture.take_errors();
    assert!(errors.len() == 1 && errors[0].contains("is not in the scene"), "{errors:?}");
}

#[test]
fn an_invalid_param_is_reported_once() {
    let (fixture, tool) = ToolFixture::with_tool(&SelectTool::default());
    let config = Config::builder("invalid").param("gird", "10").param("deletable", "3").param("grid", "5");
    tool.add_config(&config.build().unwrap()).unwrap();
    fixture.driver.click((5.0, 5.0));
    let mut errors = fixture.take_errors();
    errors.sort();
    assert_eq!(errors.len(), 2, "{errors:?}");
    assert!(errors[0].ends_with("the option deletable must be true or false, got \"3\""), "{errors:?}");
    assert!(errors[1].contains("the select tool has no option \"gird\""), "{errors:?}");
}

#[test]
fn the_apps_own_pattern_may_have_its_own_params() {
    let (fixture, tool) = ToolFixture::with_tool(&SelectTool::default());
    let pattern = r#"<statemachine><state name="Idle" startstate="true">
        <transition event_class="MousePressEvent" event_variant="Grab" target="Idle"><action name="selectAll"/></transition>
    </state></statemachine>"#;
    tool.set_pattern(&Pattern::parse("custom.xml", pattern).unwrap()).unwrap();
    tool.add_config(&Config::builder("custom").param("tolerance", "4").build().unwrap()).unwrap();
    assert!(fixture.driver.click((5.0, 5.0)));
    assert_eq!(fixture.take_errors(), [""; 0]);
}
