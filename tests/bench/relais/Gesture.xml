<statemachine>
  <state name="idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Press" target="pressed">
      <action name="begin"/>
    </transition>
  </state>
  <state name="pressed">
    <transition event_class="MouseMoveEvent" event_variant="Drag" target="dragging">
      <action name="drag"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="Release" target="idle"/>
  </state>
  <state name="dragging">
    <transition event_class="MouseMoveEvent" event_variant="Drag" target="dragging">
      <action name="drag"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="Release" target="idle">
      <action name="end"/>
    </transition>
  </state>
</statemachine>
