<statemachine>
  <state name="idle" startstate="true">
    <transition event_class="MouseMoveEvent" event_variant="Hover" target="idle">
      <condition name="isNear"/>
    </transition>
  </state>
</statemachine>
