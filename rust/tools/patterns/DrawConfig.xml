<!-- Bindings for Drag.xml, Line.xml, Chain.xml and Connect.xml. -->
<config>
  <param name="modal" value="true"/>
  <event_variant class="MousePressEvent" name="Draw">
    <attribute name="EventButton" value="LeftMouseButton"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Draw">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Draw">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="alt"/>
  </event_variant>
  <event_variant class="MousePressEvent" name="Draw">
    <attribute name="EventButton" value="LeftMouseButton"/>
    <attribute name="Modifiers" value="shift,alt"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="Hover"/>
  <event_variant class="MouseMoveEvent" name="Hover">
    <attribute name="Modifiers" value="shift"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="Hover">
    <attribute name="Modifiers" value="alt"/>
  </event_variant>
  <event_variant class="MouseMoveEvent" name="Hover">
    <attribute name="Modifiers" value="shift,alt"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Finish">
    <attribute name="Key" value="Return"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Finish">
    <attribute name="Key" value="Enter"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Back">
    <attribute name="Key" value="Backspace"/>
  </event_variant>
  <event_variant class="InteractionKeyEvent" name="Back">
    <attribute name="Key" value="Z"/>
    <attribute name="Modifiers" value="ctrl"/>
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
</config>
