<!-- Deletes the shapes that the pointer is pressed on or dragged across. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Erase" target="Erasing">
      <condition name="alone"/>
      <action name="begin"/>
      <action name="erase"/>
    </transition>
    <transition event_class="MouseMoveEvent" event_variant="Hover" target="Idle">
      <action name="highlight"/>
    </transition>
  </state>
  <state name="Erasing">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Erasing">
      <action name="erase"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="erase"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="rollBack"/>
    </transition>
  </state>
</statemachine>
