<!-- Adds, moves and removes the markers of a point set. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Place" target="Pressed">
      <condition name="alone"/>
      <condition name="canDraw"/>
      <condition name="overPoint"/>
      <action name="grabPoint"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Place" target="Pressed">
      <condition name="alone"/>
      <condition name="canDraw"/>
      <action name="addPoint"/>
      <action name="created"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="Remove" target="Idle">
      <condition name="alone"/>
      <condition name="canDraw"/>
      <condition name="overPoint"/>
      <action name="removePoint"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Delete" target="Idle">
      <condition name="canDraw"/>
      <condition name="hasPoint"/>
      <action name="removeSelected"/>
    </transition>
    <transition event_class="MouseMoveEvent" event_variant="Hover" target="Idle">
      <condition name="canDraw"/>
      <action name="aim"/>
    </transition>
  </state>
  <state name="Pressed">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Moving">
      <condition name="dragged"/>
      <action name="movePoint"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="rollBack"/>
    </transition>
  </state>
  <state name="Moving">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Moving">
      <action name="movePoint"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="movePoint"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="rollBack"/>
    </transition>
  </state>
</statemachine>
