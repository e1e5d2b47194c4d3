# Numbers, units and the calendar, in words.
cardinals: {
  zero: 0, zerado: 0, zerada: 0, zerados: 0, zeradas: 0,
  um: 1, uma: 1, dois: 2, duas: 2, três: 3, quatro: 4, cinco: 5, seis: 6, sete: 7, oito: 8, nove: 9,
  dez: 10, onze: 11, doze: 12, treze: 13, catorze: 14, quatorze: 14, quinze: 15, dezesseis: 16, dezessete: 17,
  dezoito: 18, dezenove: 19, vinte: 20, trinta: 30, quarenta: 40, cinquenta: 50, sessenta: 60, setenta: 70,
  oitenta: 80, noventa: 90, cem: 100, cento: 100, duzentos: 200, duzentas: 200, trezentos: 300, trezentas: 300,
  quatrocentos: 400, quatrocentas: 400, quinhentos: 500, quinhentas: 500, seiscentos: 600, seiscentas: 600,
  setecentos: 700, setecentas: 700, oitocentos: 800, oitocentas: 800, novecentos: 900, novecentas: 900
}
scales: {mil: 1000, milhão: 1000000, milhões: 1000000, bilhão: 1000000000, bilhões: 1000000000}
ordinals: {
  primeiro: 1, primeira: 1, segundo: 2, segunda: 2, terceiro: 3, terceira: 3, quarto: 4, quarta: 4,
  quinto: 5, quinta: 5, sexto: 6, sexta: 6, sétimo: 7, sétima: 7, oitavo: 8, oitava: 8
}
months: [janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro]
english_months: [january, february, march, april, may, june, july, august, september, october, november, december]
grains:
  day: dia, dias
  month: mês, meses
  year: ano, anos
series:
  day: diário, diária, diariamente, dia a dia
  month: mensal, mensais, mensalmente, mês a mês, monthly
  year: anual, anuais, anualmente, ano a ano, yearly

# Per dimension: each unit's size, and its names. The first name is the symbol in replies.
units:
  money:
    1: R$, reais, real, conto, contos
  percent:
    1: "%, por cento, porcento"
  weight:
    1: kg, quilo, quilos, kilo, kilos, quilogramas
    1000: t, tonelada, toneladas, ton
    0.001: g, grama, gramas
  distance:
    1: km, quilômetro, quilômetros
    0.001: m, metro, metros
    0.00001: cm, centímetro, centímetros
    0.000001: mm, milímetro, milímetros
  area:
    1: m², m2, metros quadrados
    10000: ha, hectare, hectares
  volume:
    1: litros, litro
    0.001: ml
  time:
    1: minutos, minuto
    60: horas, hora
    1440: dias, dia
    43200: meses
    518400: anos, ano

# Assumed, with a warning where it matters, of a column whose name gives no unit.
usual_units: {peso: kg, distância: km, quilometragem: km, área: m², duração: minutos, horária: horas, prazo: dias}
