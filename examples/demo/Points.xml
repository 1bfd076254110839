<!-- The names of actions and conditions are those that MITK's point set uses, so its files can replace these. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Add" target="Idle">
      <action name="addpoint"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Remove" target="Idle">
      <condition name="isoverpoint"/>
      <action name="selectpoint"/>
      <action name="removePoint"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Grab" target="Dragging">
      <condition name="isoverpoint"/>
      <action name="selectpoint"/>
      <action name="initMove"/>
    </transition>
  </state>
  <state name="Dragging">
    <transition event_class="MouseMoveEvent" event_variant="Drag" target="Dragging">
      <action name="movePoint"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="Drop" target="Idle">
      <action name="finishMovement"/>
      <action name="unselectAll"/>
    </transition>
  </state>
</statemachine>
