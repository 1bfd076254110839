<!-- Bindings for Select.xml. -->
<config>
  <event_variant class="MousePressEvent" name="Grab">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Extend">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Extend">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="GrabHandle">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="alt"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="GrabHandle">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="shift,alt"/>
  </event_variant>
  <event_variant class="MouseDoubleClickEvent" name="Open">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Left">
    <attribute name="Key" value="ArrowLeft"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Left">
    <attribute name="Key" value="ArrowLeft"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Right">
    <attribute name="Key" value="ArrowRight"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Right">
    <attribute name="Key" value="ArrowRight"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Up">
    <attribute name="Key" value="ArrowUp"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Up">
    <attribute name="Key" value="ArrowUp"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Down">
    <attribute name="Key" value="ArrowDown"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Down">
    <attribute name="Key" value="ArrowDown"/>
    <attribute name="Modifiers" value="shift"/>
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
  <event_variant class="InteractionKeyEvent" name="Abort">
    <attribute name="Key" value="Escape"/>
    <attribute name="Modifiers" value="shift,alt"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="SelectAll">
    <attribute name="Key" value="A"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Undo">
    <attribute name="Key" value="Z"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Redo">
    <attribute name="Key" value="Z"/>
    <attribute name="Modifiers" value="ctrl,shift"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Redo">
    <attribute name="Key" value="Y"/>
    <attribute name="Modifiers" value="ctrl"/>
  </event_variant>
</config>
