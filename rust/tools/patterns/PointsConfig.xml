<!-- Bindings for Points.xml. -->
<config>
  <param name="modal" value="true"/>
  <event_variant class="MousePressEvent" name="Place">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Remove">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="alt"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="Hover"/>
  <event_variant class="MouseMoveEvent" name="Hover">
    <attribute name="Modifiers" value="alt"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Delete">
    <attribute name="Key" value="Delete"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Delete">
    <attribute name="Key" value="Backspace"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Abort">
    <attribute name="Key" value="Escape"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Abort">
    <attribute name="Key" value="Escape"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Abort">
    <attribute name="Key" value="Escape"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Abort">
    <attribute name="Key" value="Escape"/>
    <attribute name="Modifiers" value="alt"/>
  </event_variant>
</config>
