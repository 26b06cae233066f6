package words

import "fmt"

func ExampleCount() {
	fmt.Println(Count(0, "room"), Count(1, "room"), Count(1234567, "room"), Number(-123), Number(-123456))
	// Output: 0 rooms 1 room 1,234,567 rooms -123 -123,456
}
