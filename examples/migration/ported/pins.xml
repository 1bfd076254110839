<statemachine>
  <state name="idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="AddPin" target="idle">
      <action name="addPin"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="PickPin" target="moving">
      <condition name="overPin"/>
      <action name="pickPin"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="RemovePin" target="idle">
      <action name="removePin"/>
    </transition>
  </state>
  <state name="moving">
    <transition event_class="MouseMoveEvent" event_variant="MovePin" target="moving">
      <action name="movePin"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="DropPin" target="idle"/>
  </state>
</statemachine>
