package com.acme

import com.fasterxml.jackson.module.kotlin.jacksonObjectMapper
import java.math.BigDecimal

enum class Speed { STANDARD, EXPRESS }

data class Parcel(val grams: Int, val speed: Speed, val note: String?)

data class Letter(val grams: Int, val country: String = "DE", val stamps: Int = 1)

data class Gift(val to: String, val wrapping: String? = "paper")

data class Plain(val grams: Int = 20, val country: String = "DE")

data class Price(val amount: BigDecimal, val isTracked: Boolean)

fun price(parcel: Parcel) =
    Price(BigDecimal(if (parcel.grams > 500) "7.50" else "4.00"), parcel.speed == Speed.EXPRESS)

fun stamp(letter: Letter) = "${letter.stamps} for ${letter.country}"

fun wrap(gift: Gift) = gift.wrapping ?: "none"

fun plain(letter: Plain) = "${letter.grams} for ${letter.country}"

fun discount(percent: Int = 5, code: String? = "WELCOME") = "$percent $code"

fun mapper() = jacksonObjectMapper()

class Counter {
    fun isHeavy(grams: Int) = grams > 500

    companion object {
        fun queue(people: Int) = people * 2

        @JvmStatic fun desks(people: Int) = people / 5
    }
}

object Customs {
    fun duty(value: Int) = value / 10
}
