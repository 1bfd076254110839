<?xml version="1.0" encoding="utf-8"?>
<mitkInteraktionStates>
  <events STYLE="sketch">
    <event NAME="left click" ID="1" TYPE="Type_MouseButtonPress" BUTTON="BS_LeftButton" BUTTONSTATE="0x0000" KEY="Key_none" />
    <event NAME="right click" ID="2" TYPE="Type_MouseButtonPress" BUTTON="BS_RightButton" BUTTONSTATE="0x0000" KEY="Key_none" />
    <event NAME="shift click" ID="3" TYPE="Type_MouseButtonPress" BUTTON="BS_LeftButton" BUTTONSTATE="0x0100" KEY="Key_none" />
    <event NAME="ctrl click" ID="5" TYPE="Type_MouseButtonPress" BUTTON="BS_LeftButton" BUTTONSTATE="0x0200" KEY="Key_none" />
    <event NAME="delete" ID="12" TYPE="Type_KeyPress" BUTTON="BS_NoButton" BUTTONSTATE="0x0000" KEY="Key_Delete" />
    <event NAME="left release" ID="505" TYPE="Type_MouseButtonRelease" BUTTON="BS_LeftButton" BUTTONSTATE="0x0001" KEY="Key_none" />
    <event NAME="right release" ID="507" TYPE="Type_MouseButtonRelease" BUTTON="BS_RightButton" BUTTONSTATE="0x0002" KEY="Key_none" />
    <event NAME="left drag" ID="530" TYPE="Type_MouseMove" BUTTON="BS_NoButton" BUTTONSTATE="0x0001" KEY="Key_none" />
    <event NAME="right drag" ID="531" TYPE="Type_MouseMove" BUTTON="BS_NoButton" BUTTONSTATE="0x0002" KEY="Key_none" />
    <event NAME="ctrl drag" ID="534" TYPE="Type_MouseMove" BUTTON="BS_NoButton" BUTTONSTATE="0x0201" KEY="Key_none" />
    <event NAME="ctrl release" ID="537" TYPE="Type_MouseButtonRelease" BUTTON="BS_LeftButton" BUTTONSTATE="0x0201" KEY="Key_none" />
  </events>

  <stateMachine NAME="pins">
    <state NAME="idle" ID="1" START_STATE="TRUE">
      <transition NAME="add" EVENT_ID="3" NEXT_STATE_ID="1"><action ID="10" /></transition>
      <transition NAME="try" EVENT_ID="1" NEXT_STATE_ID="2"><action ID="30" /></transition>
      <transition NAME="remove" EVENT_ID="12" NEXT_STATE_ID="1"><action ID="100" /></transition>
    </state>
    <state NAME="over a pin?" ID="2">
      <transition NAME="no" EVENT_ID="1003" NEXT_STATE_ID="1" />
      <transition NAME="yes" EVENT_ID="1004" NEXT_STATE_ID="3"><action ID="60" /></transition>
    </state>
    <state NAME="moving" ID="3">
      <transition NAME="move" EVENT_ID="530" NEXT_STATE_ID="3"><action ID="90" /></transition>
      <transition NAME="drop" EVENT_ID="505" NEXT_STATE_ID="1" />
    </state>
  </stateMachine>

  <stateMachine NAME="brush">
    <state NAME="idle" ID="1" START_STATE="TRUE">
      <transition NAME="begin" EVENT_ID="5" NEXT_STATE_ID="2"><action ID="5" /></transition>
    </state>
    <state NAME="painting" ID="2">
      <transition NAME="extend" EVENT_ID="534" NEXT_STATE_ID="2"><action ID="12" /></transition>
      <transition NAME="end" EVENT_ID="537" NEXT_STATE_ID="1" />
    </state>
  </stateMachine>

  <stateMachine NAME="pan">
    <state NAME="idle" ID="1" START_STATE="TRUE">
      <transition NAME="grab" EVENT_ID="2" NEXT_STATE_ID="2"><action ID="9" /></transition>
    </state>
    <state NAME="panning" ID="2">
      <transition NAME="pan" EVENT_ID="531" NEXT_STATE_ID="2"><action ID="92" /></transition>
      <transition NAME="end" EVENT_ID="507" NEXT_STATE_ID="1" />
    </state>
  </stateMachine>
</mitkInteraktionStates>
