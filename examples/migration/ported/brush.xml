<statemachine>
  <state name="idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="BeginStroke" target="painting">
      <action name="beginStroke"/>
    </transition>
  </state>
  <state name="painting">
    <transition event_class="MouseMoveEvent" event_variant="ExtendStroke" target="painting">
      <action name="extendStroke"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="EndStroke" target="idle"/>
  </state>
</statemachine>
