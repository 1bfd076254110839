<statemachine>
  <state name="idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="BeginPan" target="panning">
      <action name="beginPan"/>
    </transition>
  </state>
  <state name="panning">
    <transition event_class="MouseMoveEvent" event_variant="Pan" target="panning">
      <action name="pan"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="EndPan" target="idle"/>
  </state>
</statemachine>
