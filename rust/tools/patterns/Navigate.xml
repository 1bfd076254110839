<!-- Pans and zooms with the mouse, a trackpad or fingers. -->
<statemachine>
  <state name="Idle" startstate="true">
    <transition event_class="MousePressEvent" event_variant="Grab" target="Panning">
      <action name="grab"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Hand" target="Hand">
      <action name="showHand"/>
    </transition>
    <transition event_class="TouchEvent" event_variant="Pinch" target="Pinching">
      <action name="beginPinch"/>
      <action name="pinch"/>
    </transition>
    <transition event_class="GestureEvent" event_variant="Pinch" target="Idle">
      <action name="pinch"/>
    </transition>
    <transition event_class="MouseWheelEvent" event_variant="Wheel" target="Idle">
      <condition name="wheelZooms"/>
      <action name="zoom"/>
    </transition>
    <transition event_class="MouseWheelEvent" event_variant="Wheel" target="Idle">
      <action name="scroll"/>
    </transition>
    <transition event_class="MouseWheelEvent" event_variant="Zoom" target="Idle">
      <action name="zoom"/>
    </transition>
    <transition event_class="MouseWheelEvent" event_variant="ScrollSideways" target="Idle">
      <action name="scroll">
        <param name="sideways" value="true"/>
      </action>
    </transition>
  </state>
  <state name="Panning">
    <transition event_class="MouseMoveEvent" event_variant="*" target="Panning">
      <condition name="samePointer"/>
      <action name="pan"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameButton"/>
      <action name="restoreCursor"/>
    </transition>
    <transition event_class="TouchEvent" event_variant="Pinch" target="Pinching">
      <action name="pinch"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="restoreCamera"/>
      <action name="restoreCursor"/>
    </transition>
    <!-- An interrupted pan keeps its camera, and does not return to Hand, whose key may have been released. -->
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle">
      <action name="restoreCursor"/>
    </transition>
  </state>
  <state name="Pinching">
    <transition event_class="TouchEvent" event_variant="*" target="Pinching">
      <condition name="touching"/>
      <action name="pinch"/>
    </transition>
    <transition event_class="TouchEvent" event_variant="*" target="Idle">
      <action name="restoreCursor"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="restoreCamera"/>
      <action name="restoreCursor"/>
    </transition>
    <transition event_class="InternalEvent" event_variant="Cancel" target="Idle">
      <action name="restoreCursor"/>
    </transition>
  </state>
  <state name="Hand" state_mode="PREFER_INPUT">
    <transition event_class="MousePressEvent" event_variant="Grab" target="HandPanning">
      <action name="grab"/>
    </transition>
    <transition event_class="MousePressEvent" event_variant="*" target="Hand"/>
    <transition event_class="MouseMoveEvent" event_variant="*" target="Hand"/>
    <transition event_class="InteractionKeyEvent" event_variant="Hand" target="Hand"/>
    <transition event_class="InteractionKeyReleaseEvent" event_variant="*" target="Idle">
      <condition name="sameKey"/>
      <action name="restoreCursor"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="restoreCursor"/>
    </transition>
  </state>
  <state name="HandPanning" state_mode="PREFER_INPUT">
    <transition event_class="MouseMoveEvent" event_variant="*" target="HandPanning">
      <condition name="samePointer"/>
      <action name="pan"/>
    </transition>
    <transition event_class="MouseReleaseEvent" event_variant="*" target="Hand">
      <condition name="sameButton"/>
      <action name="showHand"/>
    </transition>
    <transition event_class="InteractionKeyReleaseEvent" event_variant="*" target="Panning">
      <condition name="sameKey"/>
    </transition>
    <transition event_class="InteractionKeyEvent" event_variant="Abort" target="Idle">
      <action name="restoreCamera"/>
      <action name="restoreCursor"/>
    </transition>
  </state>
</statemachine>
