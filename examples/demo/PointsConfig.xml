<config>
  <event_variant name="Add" class="MousePressEvent">
    <attribute name="Modifiers" value="shift"/>
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Remove" class="MousePressEvent">
    <attribute name="Modifiers" value="alt"/>
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Grab" class="MousePressEvent">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Drag" class="MouseMoveEvent">
    <attribute name="ButtonState" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Drop" class="MouseReleaseEvent">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
</config>
