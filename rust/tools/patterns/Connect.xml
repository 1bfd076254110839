<!-- Drags an arrow from one shape to another. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Draw" target="Pressed">
      <condition name="alone"/>
      <condition name="canDraw"/>
      <condition name="overTarget"/>
      <action name="begin"/>
    </transition>
    <transition event_class="MouseMoveEvent" event_variant="Hover" target="Idle">
      <condition name="canDraw"/>
      <action name="aim"/>
      <action name="highlight"/>
    </transition>
  </state>
  <state name="Pressed">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Drawing">
      <condition name="dragged"/>
      <action name="create"/>
      <action name="follow"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle"/>
  </state>
  <state name="Drawing">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Drawing">
      <action name="follow"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <condition name="lands"/>
      <action name="follow"/>
      <action name="finish"/>
      <action name="created"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="rollBack"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="rollBack"/>
    </transition>
  </state>
</statemachine>
