<config>
  <event_variant name="Press" class="MousePressEvent">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Drag" class="MouseMoveEvent">
    <attribute name="ButtonState" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Release" class="MouseReleaseEvent">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant name="Hover" class="MouseMoveEvent"/>
</config>
