<config>
  <event_variant class="MousePressEvent" name="AddPin">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="PickPin">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="MovePin">
    <attribute name="ButtonState" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="DropPin">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="RemovePin">
    <attribute name="Key" value="Delete"/>
  </event_variant>

  <event_variant class="MousePressEvent" name="BeginStroke">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="ExtendStroke">
    <attribute name="ButtonState" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="EndStroke">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>

  <event_variant class="MousePressEvent" name="BeginPan">
    <attribute name="EventButton" value="RightMouseButton"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="Pan">
    <attribute name="ButtonState" value="RightMouseButton"/>
  </event_variant>
  <event_variant class="MouseReleaseEvent" name="EndPan">
    <attribute name="EventButton" value="RightMouseButton"/>
  </event_variant>
</config>
