<?xml version="1.0" encoding="UTF-8"?>
<!-- The bindings of the legacy machine "pins". -->
<config>
  <event_variant class="MousePressEvent" name="LeftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="ShiftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Delete">
    <attribute name="Key" value="Delete"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="LeftRelease">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="LeftDrag">
    <attribute name="ButtonState" value="LeftMouseButton"/>
  </event_variant>

  <!-- The same with other buttons held, which legacy events do not distinguish. -->
  <event_variant class="MousePressEvent" name="LeftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="RightMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="LeftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="MiddleMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="LeftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="RightMouseButton,MiddleMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="ShiftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="RightMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="ShiftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="MiddleMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="ShiftClick">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="RightMouseButton,MiddleMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="LeftRelease">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="RightMouseButton"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="LeftRelease">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="MiddleMouseButton"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="LeftRelease">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="ButtonState" value="RightMouseButton,MiddleMouseButton"/>
  </event_variant>

  <!-- The legacy IDs, for the executeAction adapter and verify. Delete them after the port. -->
  <param name="legacy.event.LeftClick" value="1"/>
  <param name="legacy.event.ShiftClick" value="3"/>
  <param name="legacy.event.Delete" value="12"/>
  <param name="legacy.event.LeftRelease" value="505"/>
  <param name="legacy.event.LeftDrag" value="530"/>
  <param name="legacy.event.EIDNO" value="1003"/>
  <param name="legacy.event.EIDYES" value="1004"/>
  <param name="legacy.action.AcADDPIN" value="10"/>
  <param name="legacy.action.AcCHECKPIN" value="30"/>
  <param name="legacy.action.AcPICKPIN" value="60"/>
  <param name="legacy.action.AcMOVEPIN" value="90"/>
  <param name="legacy.action.AcREMOVEPIN" value="100"/>
</config>
