<!-- Draws a line by two clicks, or in one drag. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Draw" target="Placing">
      <condition name="alone"/>
      <condition name="canDraw"/>
      <action name="begin"/>
      <action name="create"/>
      <action name="follow"/>
    </transition>
    <transition event_class="MouseMoveEvent" event_variant="Hover" target="Idle">
      <condition name="canDraw"/>
      <action name="aim"/>
    </transition>
  </state>
  <state name="Placing" state_mode="GRAB_INPUT">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Placing">
      <condition name="samePointer"/>
      <action name="follow"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <condition name="nearFirst" inverted="true"/>
      <action name="follow"/>
      <action name="finish"/>
      <action name="created"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Waiting">
      <condition name="sameButton"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="rollBack"/>
    </transition>
  </state>
  <state name="Waiting" state_mode="GRAB_INPUT">
    <transition event_class="MousePressEvent" event_variant="Draw" target="Placing">
      <action name="follow"/>
    </transition>
    <transition event_class="MouseMoveEvent" event_variant="*" target="Waiting">
      <action name="follow"/>
    </transition>
    <transition event_class="MouseWheelEvent" event_variant="*" target="Waiting">
      <action name="navigate"/>
      <action name="follow"/>
    </transition>
    <transition event_class="GestureEvent" event_variant="*" target="Waiting">
      <action name="navigate"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="rollBack"/>
    </transition>
  </state>
</statemachine>
