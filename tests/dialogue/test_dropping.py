def test_a_columns_own_name_drops_that_column_alone(flights):
    conversation = flights.conversation()
    conversation.ask("flights from Tampa to Denver leaving after 1pm and arriving before 9pm")
    answer = conversation.ask("forget the arrival")
    assert answer.slots == {"origin": "TAMPA", "destination": "DENVER", "departure >": 1300}
