<!-- Bindings for Navigate.xml. -->
<config>
  <event_variant class="MousePressEvent" name="Grab">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Grab">
    <attribute name="EventButton" value="MiddleMouseButton"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Hand">
    <attribute name="Key" value="Space"/>
  </event_variant>
  <event_variant class="TouchEvent" name="Pinch">
    <attribute name="TouchPoints" value="2"/>
  </event_variant>
  <event_variant class="GestureEvent" name="Pinch"/>
  <event_variant class="MouseWheelEvent" name="Wheel"/>
  <event_variant class="MouseWheelEvent" name="Zoom">
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="MouseWheelEvent" name="ScrollSideways">
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Abort">
    <attribute name="Key" value="Escape"/>
  </event_variant>
</config>
